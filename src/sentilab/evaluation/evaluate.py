"""From the stored predictions of every model to `Results`: corpus by corpus, then together."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pandas as pd

from sentilab.evaluation import scores, sweeps
from sentilab.evaluation.across import across_corpora
from sentilab.evaluation.claims import Judge
from sentilab.evaluation.outcomes import EvaluationSet, Outcome, Side
from sentilab.evaluation.papers import Paper
from sentilab.evaluation.reproduction import published_rows
from sentilab.evaluation.results import COLUMNS, Results, Row
from sentilab.evaluation.verdicts import Standard


class CorpusScorer:
    """Gathers the rows of one corpus."""

    def __init__(self, corpus: str, audit: Row, tested: EvaluationSet, standard: Standard) -> None:
        self.corpus, self.audit, self.tested, self.standard = corpus, audit, tested, standard
        self.rows: dict[str, list[Row]] = {table: [] for table in COLUMNS}
        self.models: dict[str, Outcome] = {}
        self.pretrained: set[str] = set()
        self.points: dict[str, Side] = {}

    def add_model(self, predictions: Path, facts: Row) -> None:
        name = facts["model"]
        rows = pd.read_parquet(predictions, columns=["id", "repeat", "predicted"])
        model = self.models[name] = self.tested.outcome(name, rows, facts["features"])
        if facts["pretrained"]:
            self.pretrained.add(name)
        self._add("fits", [{key: value for key, value in facts.items() if key != "validation"}])
        self._add("validation", validation_rows(facts["validation"]), model=name)
        self._add("stars", scores.star_rows(model), model=name)

    def add_sweeps(self, files: list[Path]) -> None:
        found = sweeps.read_sweeps(self.tested, files)
        if "training" in found:
            self._add("curve", sweeps.curve_rows(found["training"]))
        if "labels" in found:
            self._add("labels", sweeps.label_rows(found["labels"]))
        if "selection" in found:
            self._add("selection", sweeps.selection_rows(found["selection"], self.standard.margin))
        self.points = sweeps.named_points(found)

    def add_study(self, study: str, names: list[str], paper: Paper | None) -> None:
        models = {name: self.models[name] for name in sorted(names)}
        useless = scores.no_better_than_majority(models, self.standard)
        scored = [
            {"model": name, "pretrained": name in self.pretrained}
            | scores.score_row(model, name in useless)
            for name, model in models.items()
        ]
        self._add("scores", scored, study=study)
        if paper is None:
            return
        sides: dict[str, Side] = {name: [model] for name, model in models.items()}
        judge = Judge(self.corpus, sides | self.points, useless, self.pretrained, self.standard)
        claims, comparisons = judge.rows(paper)
        self._add("claims", claims, study=study)
        self._add("comparisons", comparisons, study=study)
        # A user's file may share its name with one of the paper's corpora.
        if not (self.audit["own"] or self.audit["synthetic"]):
            cells = published_rows(paper, self.corpus, scored, self.standard.margin)
            self._add("published", cells, study=study)

    def results(self, method: Row) -> Results:
        ranked = scores.ranking_rows(self.models, scores.ranking_metric(self.audit))
        self._add("ranking", ranked)
        self._add("ratings", scores.rating_rows(self.models))
        for table in ("fits", "stars", "validation"):
            self.rows[table].sort(key=lambda row: row["model"])
        repeats = int(self.tested.repeats[-1]) + 1
        audit = self.audit | {"by_group": self.tested.bootstrap.grouped, "repeats": repeats}
        return Results(self.rows, {self.corpus: audit}, {}, method)

    def _add(self, table: str, rows: list[Row], **keys: str) -> None:
        self.rows[table] += [{"corpus": self.corpus, **keys, **row} for row in rows]


def validation_rows(tried: list[Row]) -> list[Row]:
    """Each setting's mean score over the folds of all repeats, and in how many it was chosen."""
    by_setting, by_fold = defaultdict(list), defaultdict(list)
    for each in tried:
        by_setting[json.dumps(each["settings"])].append(each)
        by_fold[each["repeat"], each["fold"]].append(each)
    winners = [max(fold, key=lambda each: each["score"])["settings"] for fold in by_fold.values()]
    return [
        {
            "settings": same[0]["settings"],
            "score": fmean(each["score"] for each in same),
            "chosen": winners.count(same[0]["settings"]),
            "tried": len(same),
        }
        for same in by_setting.values()
    ]


def combined(corpora: list[Results], papers: dict[str, Paper]) -> Results:
    """The corpora's results as one, with the verdicts that span them."""
    rows = {table: [row for each in corpora for row in each.rows[table]] for table in COLUMNS}
    method, judged = corpora[0].method, rows["claims"]
    standard = Standard(method["margin"], method["alpha"])
    rows["claims"] = []
    for study, paper in papers.items():
        of_study = [row for row in judged if row["study"] == study]
        verdicts, comparisons = across_corpora(paper, of_study, standard)
        rows["claims"] += verdicts
        rows["comparisons"] += comparisons
    audits = {corpus: audit for each in corpora for corpus, audit in each.audits.items()}
    return Results(rows, audits, {name: each.model_dump() for name, each in papers.items()}, method)
