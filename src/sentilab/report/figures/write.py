"""Every figure that the results allow, in every format."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import matplotlib.style
import pandas as pd

from sentilab.evaluation.results import Results
from sentilab.evaluation.wording import SYNTHETIC
from sentilab.report import palette
from sentilab.report.exhibits import write_index
from sentilab.report.figures import features, general, ngrams
from sentilab.report.figures.canvas import STYLE, Plate

# Without dates, the same results give the same bytes.
METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def write_figures(
    out: Path, results: Results, telling: dict[str, pd.DataFrame], synthetic: bool
) -> None:
    index = {}
    with styled():
        for plate in plates(results, telling, synthetic):
            for suffix, metadata in METADATA.items():
                plate.figure.savefig(out / f"{plate.name}.{suffix}", metadata=metadata)
            index[plate.name] = {"title": plate.title, "note": plate.note}
    write_index(out, index)


@contextmanager
def styled() -> Iterator[None]:
    """This project's style, whatever the user's matplotlibrc says."""
    with matplotlib.style.context(STYLE, after_reset=True), warnings.catch_warnings():
        # PDF and PNG show a box where no font has the character; SVG keeps the character.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def plates(results: Results, telling: dict[str, pd.DataFrame], synthetic: bool) -> Iterator[Plate]:
    """Finished figures, laid out once for all formats."""
    drawn = general.plates(results), ngrams.plates(results, telling), features.plates(results)
    for plate in chain(*drawn):
        if synthetic:
            plate.figure.suptitle(SYNTHETIC, color=palette.MUTED, fontsize=8)
        if engine := plate.figure.get_layout_engine():
            engine.execute(plate.figure)
        plate.figure.set_layout_engine(None)
        yield plate
