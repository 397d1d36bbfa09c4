"""What a user's file holds, which decides what can be run on it."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.pipeline.schema import Corpus
from sentilab.pipeline.stamps import code_of, data_digest, digest

FEWEST_OF_A_CLASS = 10
FEWEST_OF_A_RATING = 20
ENOUGH_FOR_A_HOLD_OUT = (3000, 200)  # reviews, and reviews of the smaller class


@dataclass(frozen=True)
class Survey:
    description: str
    counts: dict[str, int]
    positives: int
    negatives: int
    scale: int | None
    ratings: dict[str, int]
    megabytes: float

    def lack(self, corpus: Corpus) -> str | None:
        """Why the corpus cannot be split as it asks, if it cannot."""
        fewest = max(FEWEST_OF_A_CLASS, corpus.folds if corpus.split == "folds" else 0)
        if min(self.positives, self.negatives) < fewest:
            return (
                f"a study needs at least {fewest} different reviews of each class, and there are "
                f"{self.positives:,} positive and {self.negatives:,} negative"
            )
        if corpus.split != "stars":
            return None
        if self.scale is None:
            return "Cui's split by stars needs star ratings, and the labels are none"
        for stars in (1, 2, self.scale - 1, self.scale):
            if (count := self.ratings.get(str(stars), 0)) < FEWEST_OF_A_RATING:
                return (
                    f"Cui's split by stars needs at least {FEWEST_OF_A_RATING} {stars}-star "
                    f"reviews, and there are {count or 'none'}"
                )
        return None

    def suitable_split(self) -> dict[str, str | int]:
        """A hold-out where that tests enough reviews; otherwise every review is tested in turn."""
        reviews, fewest = ENOUGH_FOR_A_HOLD_OUT
        if self.counts["used"] >= reviews and min(self.positives, self.negatives) >= fewest:
            return {"split": "holdout"}
        return {"split": "folds", "folds": 5}


def survey(path: Path, corpus: Corpus, results: Path) -> Survey:
    """Read the file, unless this very reading of this very content is in the cache."""
    if not (path.is_file() or path.is_dir()):
        raise SentilabError(f"There is no file or folder {path}.")
    stamp = digest([code_of(__name__), data_digest(path), path.suffixes, corpus.reading])
    cached = results / "cache" / "survey" / f"{stamp[:12]}.json"
    if not cached.exists():
        found = _read(path, corpus)
        cached.parent.mkdir(parents=True, exist_ok=True)
        with replacing(cached) as draft:
            draft.write_text(json.dumps(vars(found)))
    return Survey(**json.loads(cached.read_text()))


def _read(path: Path, corpus: Corpus) -> Survey:
    from sentilab.files.reviews import ReviewFile

    file = ReviewFile(path, **corpus.reading)
    characters = sum(len(text) for texts in file.texts() for text in texts)
    account = file.account()
    labels = account.labels[account.used]
    ratings = Counter(f"{stars:g}" for stars in account.stars[account.used].tolist())
    classes = int((labels == 1).sum()), int((labels == 0).sum())
    return Survey(
        account.description, account.counts, *classes, account.scale, ratings, characters / 1e6
    )
