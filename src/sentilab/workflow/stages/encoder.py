"""A pretrained encoder's vector for each review of a split."""

from pathlib import Path

from sentilab.features.encoder import open_encoder
from sentilab.workflow.artifacts import all_texts, read_rows, write_rows


def run(features: Path, texts: Path, split: Path, encoder: str) -> None:
    ids = read_rows(split)["id"]
    vectors = open_encoder(encoder).encode(all_texts(texts).take(ids).to_pylist())
    write_rows(features, [{"id": ids, "vector": vectors}])
