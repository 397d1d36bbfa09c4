"""Score every model, and judge the papers' claims."""

from pathlib import Path

from sentilab.evaluation.evaluate import Evaluator
from sentilab.evaluation.papers import read_papers
from sentilab.evaluation.sheets import write_csv
from sentilab.evaluation.summary import summary
from sentilab.evaluation.verdicts import Standard


def run(
    out: Path,
    splits: dict[str, Path],
    cells: dict[str, dict[str, list[Path]]],
    curves: dict[str, Path],
    published: list[Path],
    synthetic: bool,
    seed: int,
    resamples: int,
    margin: float = 0.01,
    alpha: float = 0.05,
) -> None:
    known = read_papers(published)
    papers = {study: known[study] for study in cells if study in known}
    evaluator = Evaluator(papers, Standard(margin, alpha), resamples, seed)
    for corpus, split in splits.items():
        if jobs := {study: cells[study][corpus] for study in cells if cells[study].get(corpus)}:
            evaluator.add_corpus(corpus, split, jobs, curves.get(corpus), synthetic)
    results = evaluator.results()
    results.save(out)
    for table in ("scores", "claims"):
        write_csv(results.frame(table), out / f"{table}.csv", synthetic)
    (out / "summary.txt").write_text(summary(results, synthetic), encoding="utf-8")
