"""A finished run, for use in Python."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd

from sentilab.errors import SentilabError, suggestion
from sentilab.workflow.artifacts import all_texts, read_note

NAMES = dict.fromkeys(["study", "corpus", "model", "claim"], str)  # even one such as "2024"


@dataclass(frozen=True)
class RunFolder:
    """Made by `sentilab.load_results`."""

    folder: Path

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self._table("scores.csv")

    @cached_property
    def claims(self) -> pd.DataFrame:
        return self._table("claims.csv")

    def predictions(self, corpus: str, model: str) -> pd.DataFrame:
        """A model's answer for each test review in each repeat, with the review's `text`."""
        stored = self.folder / "predictions"
        _require(corpus, [path.name for path in stored.iterdir()], f"{self.folder} has no corpus")
        models = [path.stem for path in (stored / corpus).glob("[!.]*.parquet")]
        _require(model, models, f"{corpus} has no predictions of")
        path = stored / corpus / f"{model}.parquet"
        note = read_note(path)
        source = self.folder / "cache" / "reviews" / note["source"]
        reviews, texts = source / "reviews.parquet", source / "texts.parquet"
        if not (reviews.exists() and texts.exists()):
            raise SentilabError(
                f"The texts of {corpus} are no longer in {source}. Run the workflow with {texts} "
                "as its target."
            )
        if read_note(reviews)["digest"] != note["digest"]:
            raise SentilabError(f"{path} is older than its corpus. Run the workflow again.")
        rows = pd.read_parquet(path)
        return rows.assign(text=all_texts(texts).take(rows["id"].to_numpy()).to_pandas())

    def _table(self, name: str) -> pd.DataFrame:
        if not (self.folder / name).is_file():
            raise SentilabError(f"There is no {self.folder / name}. Run the workflow to its end.")
        return pd.read_csv(self.folder / name, dtype=NAMES, keep_default_na=False, na_values=[""])


def load_results(folder: str | PathLike[str]) -> RunFolder:
    """The `scores`, `claims` and `predictions(corpus, model)` of a run, from its folder."""
    if not Path(folder, "predictions").is_dir():
        raise SentilabError(f"{folder} is not a run's folder: it has no predictions.")
    return RunFolder(Path(folder))


def _require(name: str, known: list[str], fault: str) -> None:
    if name not in known:
        raise SentilabError(f"{fault} {name!r}.{suggestion(name, known)}")
