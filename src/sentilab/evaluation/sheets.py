"""Results as CSV."""

from pathlib import Path

import pandas as pd

from sentilab.files.cells import spreadsheet_safe


def write_csv(frame: pd.DataFrame, path: Path, synthetic: bool) -> None:
    safe = frame.map(lambda cell: spreadsheet_safe(cell) if isinstance(cell, str) else cell)
    if synthetic:
        safe = safe.assign(synthetic=True)
    safe.to_csv(path, index=False, float_format="%.8g", lineterminator="\n")
