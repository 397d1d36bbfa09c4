"""Everything that an evaluation finds, as it passes to the tables, the figures and the page."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import pandas as pd

Row: TypeAlias = dict[str, Any]

HOLDS, FAILS, INCONCLUSIVE = VERDICTS = ("holds", "does not hold", "inconclusive")
CONSTANT, NO_BETTER = "constant", "no better than majority"
MAJORITY = "majority"
ALL_CORPORA = "(all)"
UNRATED = "-unrated"  # ends the name of a model that does not see ratings stated in the text
FULL_MODEL, CHI_SQUARE = "all", "chi-square"  # series of the selection sweep


def with_interval(*names: str) -> list[str]:
    return [name + end for name in names for end in ("", "_low", "_high")]


ACCURACY, EFFECT, F1 = with_interval("accuracy"), with_interval("effect"), with_interval("f1")
BY_CLASS = [m + c for c in ("_pos", "_neg", "") for m in ("precision", "recall", "f1")]
ORDINAL = with_interval("macro_f1", "mae", "kappa")
CELL = ["study", "corpus", "model"]


def _words(*parts: str | list[str]) -> list[str]:
    return [name for part in parts for name in (part.split() if isinstance(part, str) else part)]


COLUMNS = {
    "scores": _words(
        CELL,
        "n_test",
        ACCURACY,
        with_interval(*BY_CLASS),
        "tp fn fp tn features flag",
        ORDINAL,
        "repeats pretrained",
    ),
    "claims": _words(
        "study corpus claim verdict",
        EFFECT,
        "p p_holm p_t_test p_mcnemar base_claim settings statement comparison note",
        "metric repeats section by_authors",
    ),
    "comparisons": _words(
        "study corpus claim comparison",
        EFFECT,
        "p_bootstrap p_bootstrap_holm p_t_test p_t_test_holm p_mcnemar p_mcnemar_holm",
        "metric repeats",
    ),
    "ranking": _words("corpus model", ACCURACY, EFFECT, "p_holm p_t_test p_mcnemar metric"),
    "stars": _words("corpus model stars n_test", ACCURACY),
    "ratings": _words("corpus model", ACCURACY, "unrated", EFFECT),
    "curve": _words("corpus size order", ACCURACY, F1, EFFECT, "features repeats"),
    "labels": _words("corpus model size", ACCURACY, with_interval("macro_f1"), "repeats"),
    "selection": _words(
        "corpus scheme size features",
        F1,
        EFFECT,
        with_interval("over_chi_square"),
        "enough repeats",
    ),
    "published": _words(CELL, "published", ACCURACY, "reproduced explanation run_low run_high"),
    "fits": _words("corpus model feature_seconds fit_seconds predict_seconds chosen features"),
    "validation": _words("corpus model settings score chosen tried"),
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

    def synthetic_corpora(self) -> list[str]:
        return [corpus for corpus, audit in self.audits.items() if audit["synthetic"]]

    def pretrained_models(self) -> list[str]:
        return distinct(row["model"] for row in self.select("fits", pretrained=True))

    def score(self, corpus: str, model: str) -> Row:
        """A model's scores, which are the same in every study that has it."""
        return self.select("scores", corpus=corpus, model=model)[0]

    def save(self, path: Path) -> None:
        text = json.dumps(vars(self), default=lambda number: number.item())
        path.write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))


def best_savable(results: Results, corpus: str) -> str | None:
    """The best of a corpus's models that can be kept as a model file."""
    savable = {fit["model"] for fit in results.select("fits", corpus=corpus, savable=True)}
    ranked = (row["model"] for row in results.select("ranking", corpus=corpus))
    return next((model for model in ranked if model in savable - {MAJORITY}), None)


def distinct(values: Iterable[Any]) -> list[Any]:
    """Each value once, in order of first appearance."""
    return list(dict.fromkeys(values))
