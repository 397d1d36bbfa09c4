"""Which tables and figures a run has. The workflow asks before any job, so no data decide it."""

import re
from dataclasses import dataclass
from typing import Any

NGRAMS, FEATURES, SCALES = "ngrams", "features", "scales"  # studies with exhibits of their own
BY_ORDER, BY_FEATURES = r"pa-(\d+)gram-100k", r"pa-6gram-(\d+)k"
CONFUSION = "confusion-"  # and a corpus's name
FIRST_TABLE = 5  # of Avinash and Sivasankar's two; it takes in any corpus that they lack


@dataclass(frozen=True)
class Outline:
    models: dict[str, dict[str, list[str]]]  # by study and corpus
    own: set[str]  # corpora that come from a user's file
    synthetic: set[str]
    graded: set[str]  # corpora with over two classes
    mined: set[str]  # corpora whose top n-grams are listed
    sweeps: dict[str, list[str]]  # the kinds of sweep on each corpus
    papers: dict[str, dict[str, Any]]  # claims files, by study

    def has_sweep(self, kind: str) -> bool:
        return any(kind in kinds for kinds in self.sweeps.values())

    def has_models(self, study: str, pattern: str, least: int = 1) -> bool:
        """Whether a corpus of the study has enough models whose names fit the pattern."""
        return any(
            sum(bool(re.fullmatch(pattern, name)) for name in names) >= least
            for names in self.models.get(study, {}).values()
        )

    def published_tables(self, study: str) -> dict[str, int]:
        """The number of the table in which a study's paper gives accuracies for each corpus."""
        columns = (self.papers.get(study) or {}).get("accuracy", {})
        return {
            corpus: columns[corpus]["table"]
            for corpus, names in self.models.get(study, {}).items()
            if corpus in columns.keys() - self.own - self.synthetic
            and columns[corpus]["percent"].keys() & names
        }

    def has_published(self) -> bool:
        return any(map(self.published_tables, self.models))


def table_names(outline: Outline) -> list[str]:
    published = outline.published_tables(FEATURES)
    numbers = {published.get(corpus, FIRST_TABLE) for corpus in outline.models.get(FEATURES, {})}
    has_claims = any(outline.papers.get(study) for study in outline.models)
    wanted = {
        "verdicts": has_claims,
        "comparisons": has_claims,
        **dict.fromkeys(["ranking", "accuracy-by-star", "audit", "training", "validation"], True),
        "cui-table-1": NGRAMS in outline.models,
        "cui-table-2": NGRAMS in outline.models,
        "learning-curve": outline.has_sweep("training"),
        "feature-selection": outline.has_sweep("selection"),
        "fewest-features": outline.has_sweep("selection"),
        "telling-ngrams": bool(outline.mined),
        "stated-ratings": any(outline.has_models(study, ".+-unrated") for study in outline.models),
        "avinash-table-4": FEATURES in outline.models,
        "avinash-table-5": 5 in numbers,
        "avinash-table-6": 6 in numbers,
        "reproduction": outline.has_published(),
        "accuracy-by-labels": outline.has_sweep("labels"),
        "scales": bool(outline.graded),
        "confusion": bool(outline.graded),
    }
    return [name for name, present in wanted.items() if present]


def figure_names(outline: Outline) -> list[str]:
    wanted = {
        "overview": outline.has_sweep("training") and outline.has_published(),
        "ranking": bool(outline.own or outline.models.keys() - {NGRAMS, FEATURES, SCALES}),
        "accuracy-vs-time": True,
        "f1-by-order": outline.has_models(NGRAMS, BY_ORDER, least=2),
        "f1-by-features": outline.has_models(NGRAMS, BY_FEATURES, least=2),
        "f1-by-classifier": NGRAMS in outline.models,
        "learning-curve": outline.has_sweep("training"),
        "feature-selection": outline.has_sweep("selection"),
        "telling-ngrams": bool(outline.mined),
        "avinash-figure-3": outline.has_models(FEATURES, "tfidf-.+"),
        "avinash-figure-4": outline.has_models(FEATURES, "doc2vec-.+"),
        "published-vs-measured": outline.has_published(),
        "accuracy-by-labels": outline.has_sweep("labels"),
        "scales": bool(outline.graded),
        **{CONFUSION + corpus: True for corpus in sorted(outline.graded)},
    }
    return [name for name, present in wanted.items() if present]
