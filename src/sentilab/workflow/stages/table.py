"""Write one table."""

from pathlib import Path

from sentilab.evaluation.results import Results
from sentilab.report.exhibits import with_top_ngrams
from sentilab.report.tables.write import write_table


def run(
    csv: Path,
    md: Path,
    tex: Path,
    caption: Path,
    results: Path,
    top_ngrams: list[Path],
    mined: list[str],
    table: str,
) -> None:
    found = with_top_ngrams(Results.load(results), top_ngrams, mined)
    write_table(table, found, csv, md, tex, caption)
