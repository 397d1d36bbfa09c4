"""Write the run's tables."""

from pathlib import Path

from sentilab.evaluation.results import Results
from sentilab.report.exhibits import read_telling
from sentilab.report.tables.write import write_tables


def run(out: Path, evaluation: Path, telling: dict[str, Path], synthetic: bool) -> None:
    write_tables(out, Results.load(evaluation), read_telling(telling), synthetic)
