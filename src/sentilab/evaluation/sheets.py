"""Results as CSV."""

from pathlib import Path

import pandas as pd

from sentilab.files.cells import spreadsheet_safe


def write_csv(frame: pd.DataFrame, path: Path, synthetic: list[str]) -> None:
    """A table that holds a synthetic corpus says of each row whether it is."""
    safe = frame.map(lambda cell: spreadsheet_safe(cell) if isinstance(cell, str) else cell)
    if "corpus" in frame and frame["corpus"].isin(synthetic).any():
        safe["synthetic"] = frame["corpus"].isin(synthetic)
    safe.to_csv(path, index=False, float_format="%.8g", lineterminator="\n")
