"""Draw one figure."""

from pathlib import Path

from sentilab.evaluation.results import Results
from sentilab.report.exhibits import with_top_ngrams
from sentilab.report.figures.write import write_figure


def run(
    png: Path,
    svg: Path,
    pdf: Path,
    caption: Path,
    results: Path,
    top_ngrams: list[Path],
    mined: list[str],
    figure: str,
) -> None:
    found = with_top_ngrams(Results.load(results), top_ngrams, mined)
    write_figure(figure, found, {"png": png, "svg": svg, "pdf": pdf}, caption)
