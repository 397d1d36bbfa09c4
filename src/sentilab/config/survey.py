"""What a user's file holds, which decides what can be run on it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentilab.config.schema import Corpus
from sentilab.errors import SentilabError

FEWEST_OF_A_CLASS = 10
FEWEST_OF_A_RATING = 20
ENOUGH_FOR_A_HOLD_OUT = (3000, 200)  # reviews, and reviews of the smallest class


@dataclass(frozen=True)
class Survey:
    description: str
    notes: list[str]
    counts: dict[str, int]  # what became of the rows
    classes: dict[str, int]
    scale: range | None
    ratings: dict[float, int]
    megabytes: float

    def lack(self, corpus: Corpus) -> str | None:
        """Why the corpus cannot be split as it asks, if it cannot."""
        fewest = max(FEWEST_OF_A_CLASS, corpus.folds if corpus.split == "folds" else 0)
        if len(self.classes) < 2 or min(self.classes.values()) < fewest:
            *others, last = (
                f"{count:,} {name}-star" if name[0].isdigit() else f"{count:,} {name}"
                for name, count in [*reversed(self.classes.items())] or [("reviews", 0)]
            )
            return (
                f"a study needs at least {fewest} different reviews of each class, and there are "
                + " and ".join(filter(None, [", ".join(others), last]))
            )
        if corpus.split != "stars":
            return None
        if self.scale is None or len(self.scale) < 4:
            return "Cui's split by stars needs star ratings, and the labels are none"
        for stars in (*self.scale[:2], *self.scale[-2:]):
            if (count := self.ratings.get(stars, 0)) < FEWEST_OF_A_RATING:
                return (
                    f"Cui's split by stars needs at least {FEWEST_OF_A_RATING} {stars}-star "
                    f"reviews, and there are {count or 'none'}"
                )
        return None

    def suitable_split(self) -> dict[str, Any]:
        """A hold-out where that tests enough reviews; otherwise every review is tested in turn."""
        reviews, fewest = ENOUGH_FOR_A_HOLD_OUT
        if self.counts["used"] >= reviews and min(self.classes.values()) >= fewest:
            return {"split": "holdout"}
        return {"split": "folds", "folds": 5}


def existing(name: str) -> Path:
    path = Path(name).expanduser()
    if not (path.is_file() or path.is_dir()):
        raise SentilabError(f"There is no file or folder {path}.")
    return path


def survey(name: str, reading: dict[str, Any]) -> Survey:
    from sentilab.files.reviews import ReviewFile  # only a run on a user's file pays for this

    file = ReviewFile(existing(name), **reading)
    size = sum(texts.nbytes for texts in file.texts())
    account = file.account()
    labels = Counter(account.labels[account.used].tolist())
    return Survey(
        account.description,
        list(account.notes),
        account.counts,
        {name: labels[label] for label, name in enumerate(account.classes)},
        range(account.lowest or 0, account.scale + 1) if account.scale else None,
        Counter(account.stars[account.used].tolist()),
        size / 1e6,
    )
