"""Write the run's figures."""

from pathlib import Path

from sentilab.evaluation.results import Results
from sentilab.report.exhibits import read_telling
from sentilab.report.figures.write import write_figures


def run(out: Path, evaluation: Path, telling: dict[str, Path], synthetic: bool) -> None:
    write_figures(out, Results.load(evaluation), read_telling(telling), synthetic)
