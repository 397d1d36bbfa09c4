"""From the stored predictions of every model to `Results`."""

import json
from pathlib import Path

import pandas as pd

from sentilab.evaluation import scores
from sentilab.evaluation.claims import across_corpora, judge
from sentilab.evaluation.papers import Paper
from sentilab.evaluation.reproduction import published_rows
from sentilab.evaluation.results import COLUMNS, MAJORITY, Results, Row
from sentilab.evaluation.trial import Outcome, Trial
from sentilab.evaluation.verdicts import Standard

PREDICTIONS = "predictions.parquet"


class Evaluator:
    """Gathers results one corpus at a time, so that only one set of resamples is in memory."""

    def __init__(
        self, papers: dict[str, Paper], standard: Standard, resamples: int, seed: int
    ) -> None:
        self.papers, self.standard, self.resamples, self.seed = papers, standard, resamples, seed
        self.rows: dict[str, list[Row]] = {table: [] for table in COLUMNS}
        self.audits: dict[str, Row] = {}

    def add_corpus(
        self,
        corpus: str,
        split: Path,
        jobs: dict[str, list[Path]],
        curve_folder: Path | None,
        synthetic: bool,
    ) -> None:
        """Score a corpus's models, given the folders of their jobs by study."""
        trial = Trial(pd.read_parquet(split / "split.parquet"), self.resamples, self.seed)
        audit = json.loads((split / "audit.json").read_bytes())
        own = bool(audit["description"]) and not synthetic
        self.audits[corpus] = audit | {"own": own, "by_group": trial.bootstrap.grouped}
        curve = _read_curve(trial, curve_folder) if curve_folder else {}
        if curve:
            self._add("curve", scores.curve_rows(trial, curve), corpus=corpus)
        everyone: dict[str, Outcome] = {}
        fits: dict[str, Row] = {}
        for study, folders in jobs.items():
            models, facts = _read_models(trial, folders)
            everyone, fits = models | everyone, facts | fits
            scored = self._add_scores(study, corpus, trial, models)
            if paper := self.papers.get(study):
                self._add_claims(study, corpus, trial, models | scores.curve_ends(curve))
                # A user's file may share its name with one of the paper's corpora.
                if not (own or synthetic):
                    cells = published_rows(paper, corpus, scored, self.standard.margin)
                    self._add("published", cells, study=study, corpus=corpus)
        self._add("ranking", scores.ranking_rows(trial, everyone), corpus=corpus)
        for name in sorted(everyone):
            self._add("stars", scores.star_rows(trial, everyone[name]), corpus=corpus, model=name)
            self._add("fits", [fits[name]], corpus=corpus, model=name)

    def results(self) -> Results:
        claims = []
        for study, paper in self.papers.items():
            judged = [row for row in self.rows["claims"] if row["study"] == study]
            claims += judged + across_corpora(paper, judged)
        papers = {study: paper.model_dump() for study, paper in self.papers.items()}
        method = {"seed": self.seed, "resamples": self.resamples, **vars(self.standard)}
        return Results(self.rows | {"claims": claims}, self.audits, papers, method)

    def _add_scores(
        self, study: str, corpus: str, trial: Trial, models: dict[str, Outcome]
    ) -> list[Row]:
        majority, alpha = models.get(MAJORITY), self.standard.alpha
        rows = [
            {"model": name} | scores.score_row(trial, models[name], majority, alpha)
            for name in sorted(models)
        ]
        self._add("scores", rows, study=study, corpus=corpus)
        return rows

    def _add_claims(
        self, study: str, corpus: str, trial: Trial, models: dict[str, Outcome]
    ) -> None:
        claims, comparisons = judge(self.papers[study], trial, models, self.standard)
        self._add("claims", claims, study=study, corpus=corpus)
        self._add("comparisons", comparisons, study=study, corpus=corpus)

    def _add(self, table: str, rows: list[Row], **keys: str) -> None:
        self.rows[table] += [keys | row for row in rows]


def _read_models(trial: Trial, folders: list[Path]) -> tuple[dict[str, Outcome], dict[str, Row]]:
    models: dict[str, Outcome] = {}
    facts: dict[str, Row] = {}
    for folder in folders:
        facts |= json.loads((folder / "models.json").read_bytes())
        for name, predictions in pd.read_parquet(folder / PREDICTIONS).groupby("model"):
            models[name] = trial.outcome(name, predictions, facts[name]["features"])
    return models, facts


def _read_curve(trial: Trial, folder: Path) -> scores.Curve:
    points = pd.read_parquet(folder / PREDICTIONS).groupby(["size", "order"])
    return {point: trial.outcome("the learning curve", rows) for point, rows in points}
