"""Opens a model file of any release."""

import json
import zipfile
from os import PathLike
from pathlib import Path

import numpy as np

from sentilab.errors import SentilabError
from sentilab.models import STARTER, format_2
from sentilab.models.arguments import as_path
from sentilab.models.model import Model
from sentilab.models.scoring import require
from sentilab.models.texts import Piece
from sentilab.text.folding import as_utf8


def load(path: str | PathLike[str]) -> Model:
    """Read a model file, in which nothing is run, or give the model that is called "starter"."""
    if is_starter(as_path(path)):
        from sentilab.models.starter import starter_model

        return starter_model()
    with as_path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as packed:
                return _read(packed, Path(path))
        except SentilabError:
            raise
        except Exception as error:  # whatever stops a file from parsing, the remedy is the same
            raise SentilabError(
                f"{path} is not a sentilab model, or is damaged or cut short."
            ) from error


def is_starter(path: Path) -> bool:
    """A user's own model of that name comes first."""
    return str(path) == STARTER and not zipfile.is_zipfile(path)


def _read(packed: zipfile.ZipFile, path: Path) -> Model:
    require(all(member.compress_type == zipfile.ZIP_STORED for member in packed.infolist()))
    about = json.loads(packed.read(format_2.HEADER))
    require(about["format"] == format_2.FORMAT and about["version"] >= 1)
    if about["version"] > format_2.VERSION:
        raise SentilabError(
            f"{path} has format version {about['version']}, and this sentilab reads up to "
            f"{format_2.VERSION}. Upgrade sentilab."
        )
    if about["version"] == 1:
        from sentilab.models import format_1

        model = Model(**format_1.read(packed, about))
    else:
        model = Model(**format_2.read(packed, about))
    format_2.check(model)
    for each in model, model.measured:  # parts that do not fit together fail here, and not in use
        require(np.isfinite(each.logits(Piece.of(as_utf8(["a test"])))[0]).all())
    return model
