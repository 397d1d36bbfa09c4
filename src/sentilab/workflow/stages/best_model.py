"""Train the best of the models that can be saved, on all of a user's file."""

import json
import shlex
from pathlib import Path
from typing import Any

from sentilab.config.schema import Settings
from sentilab.errors import SentilabError
from sentilab.evaluation.results import Results, best_savable
from sentilab.models.training import train_entry


def run(
    model: Path, about: Path, results: Path, raw: list[Path], corpus: str, settings: dict[str, Any]
) -> None:
    catalogue, name = Settings.model_validate(settings), best_savable(Results.load(results), corpus)
    if name is None:
        raise SentilabError(f"None of the models on {corpus} can be saved.")
    trained = train_entry(catalogue, name, raw[0], catalogue.corpora[corpus].reading)
    trained.save(model)
    file = f"results/{catalogue.name}/best.model"
    command = f"sentilab predict {shlex.quote(file)} NEW.csv -o scored.csv"
    facts = {"model": name, "corpus": corpus, "file": file, "command": command}
    about.write_text(json.dumps(facts | {"confusion": trained.held_out.matrix.tolist()}))
