"""What the tables and figures stages share: their input, and the index that the page reads."""

import json
from pathlib import Path

import pandas as pd

from sentilab.evaluation.results import Row

INDEX = "index.json"
CLASSES = {1: "positive", 0: "negative"}


def read_telling(folders: dict[str, Path]) -> dict[str, pd.DataFrame]:
    """Each corpus's most telling n-grams, the best of each order and class first."""
    found = {corpus: pd.read_parquet(path / "telling.parquet") for corpus, path in folders.items()}
    return {
        corpus: ngrams.sort_values(["order", "label", "chi2"], ascending=[True, False, False])
        for corpus, ngrams in found.items()
        if len(ngrams)
    }


def write_index(folder: Path, exhibits: dict[str, Row]) -> None:
    (folder / INDEX).write_text(json.dumps(exhibits), encoding="utf-8")


def read_index(folder: Path) -> dict[str, Row]:
    return json.loads((folder / INDEX).read_bytes())
