"""Train the best of the models that can be saved, on all of a user's file."""

import json
import shlex
from pathlib import Path
from typing import Any

from sentilab.config.schema import Settings
from sentilab.errors import SentilabError
from sentilab.evaluation.results import Results, best_savable
from sentilab.features.encoder_files import fetch
from sentilab.models.hybrid import encoder_of
from sentilab.models.training import train_entry
from sentilab.workflow.artifacts import all_texts, read_rows


def run(
    model: Path,
    about: Path,
    results: Path,
    raw: list[Path],
    corpus: str,
    settings: dict[str, Any],
    encoder: str | None = None,
    vectors: Path | None = None,
    texts: Path | None = None,
) -> None:
    """The study's `vectors` of its `texts` spare `hybrid` from encoding them again."""
    catalogue, name = Settings.model_validate(settings), best_savable(Results.load(results), corpus)
    if name is None:
        raise SentilabError(f"None of the models on {corpus} can be saved.")
    if name == "hybrid" and encoder and vectors and texts:
        stored = read_rows(vectors)
        encoded = all_texts(texts).take(stored["id"]).to_pylist()
        encoder_of(fetch(encoder)).remember(encoded, stored["vector"])
    trained = train_entry(catalogue, name, raw[0], catalogue.corpora[corpus].reading)
    trained.save(model)
    file = f"results/{catalogue.name}/best.model"
    command = f"sentilab predict {shlex.quote(file)} NEW.csv -o scored.csv"
    facts = {"model": name, "corpus": corpus, "file": file, "command": command}
    about.write_text(json.dumps(facts | {"confusion": trained.held_out.matrix.tolist()}))
