"""Read a publisher's archive, and verify it by its count of reviews."""

from pathlib import Path

from sentilab.corpora.archives import corrupt
from sentilab.errors import SentilabError
from sentilab.experiment.components import component
from sentilab.workflow.reviews import write_source


def run(
    reviews: Path, texts: Path, raw: list[Path], digest: str, reader: str, expected: int
) -> None:
    [archive] = raw
    try:
        source = component(reader)(archive)
    except SentilabError:
        raise
    except (ValueError, LookupError) as error:
        raise corrupt(archive, "its files are not laid out as the publisher's") from error
    if len(source.reviews) != expected:
        raise corrupt(archive, f"it holds {len(source.reviews):,} reviews, not {expected:,}")
    write_source(reviews, texts, source, digest)
