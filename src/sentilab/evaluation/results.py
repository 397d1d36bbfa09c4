"""Everything that an evaluation finds, as it passes to the tables, the figures and the page."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

Row = dict[str, Any]

HOLDS, FAILS, INCONCLUSIVE = VERDICTS = ("holds", "does not hold", "inconclusive")
CONSTANT, NO_BETTER = "constant", "no better than majority"
MAJORITY = "majority"
ALL_CORPORA = "(all)"
FILE = "results.json"


def with_interval(*names: str) -> list[str]:
    return [name + end for name in names for end in ("", "_low", "_high")]


ACCURACY, EFFECT = with_interval("accuracy"), with_interval("effect")
BY_CLASS = [m + c for c in ("_pos", "_neg", "") for m in ("precision", "recall", "f1")]
CELL = ["study", "corpus", "model"]
COLUMNS = {
    "scores": [
        *(*CELL, "n_test", *ACCURACY, *with_interval(*BY_CLASS)),
        *("tp", "fn", "fp", "tn", "features", "flag"),
    ],
    "claims": [
        *("study", "corpus", "claim", "verdict", *EFFECT, "p", "p_holm", "p_t_test", "p_mcnemar"),
        *("base_claim", "settings", "statement", "comparison", "note"),
    ],
    "comparisons": [
        *("study", "corpus", "claim", "comparison", *EFFECT, "p_bootstrap", "p_bootstrap_holm"),
        *("p_t_test", "p_t_test_holm", "p_mcnemar", "p_mcnemar_holm"),
    ],
    "ranking": ["corpus", "model", *ACCURACY, *EFFECT, "p_holm", "p_t_test", "p_mcnemar"],
    "stars": ["corpus", "model", "stars", "n_test", *ACCURACY],
    "curve": ["corpus", "size", "order", *ACCURACY, *with_interval("f1"), *EFFECT],
    "published": [*CELL, "published", *ACCURACY, "reproduced", "explanation"],
    "fits": ["corpus", "model", "feature_seconds", "fit_seconds", "predict_seconds", "chosen"],
}


@dataclass(frozen=True)
class Results:
    rows: dict[str, list[Row]]  # for each table of `COLUMNS`
    audits: dict[str, Row]  # by corpus
    papers: dict[str, Row]  # by study
    method: Row  # seed, resamples, margin and alpha

    def frame(self, table: str, **wanted: Any) -> pd.DataFrame:
        """One of the tables, or only its rows with the wanted values."""
        return pd.DataFrame(self.select(table, **wanted), columns=COLUMNS[table])

    def select(self, table: str, **wanted: Any) -> list[Row]:
        return [row for row in self.rows[table] if wanted.items() <= row.items()]

    def corpora(self, study: str) -> list[str]:
        return distinct(row["corpus"] for row in self.select("scores", study=study))

    def own_corpora(self) -> list[str]:
        """The corpora that came from a user's file."""
        return [corpus for corpus, audit in self.audits.items() if audit["own"]]

    def save(self, folder: Path) -> None:
        text = json.dumps(vars(self), default=lambda number: number.item())
        (folder / FILE).write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / FILE).read_bytes()))


def distinct(values: Iterable[Any]) -> list[Any]:
    """Each value once, in order of first appearance."""
    return list(dict.fromkeys(values))
