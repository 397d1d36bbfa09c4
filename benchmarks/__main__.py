"""Runs the benchmarks, or those named, and prints their tables as Markdown."""

import click

from benchmarks import (
    components,
    encoder,
    few_labels,
    peers,
    quality,
    reading,
    seeds,
    shares,
    sizes,
    stars,
    topics,
    updates,
    workflow,
)
from benchmarks.measure import WORK

PARTS = {
    "peers": peers.run,
    "quality": quality.run,
    "updates": updates.run,
    "stars": stars.run,
    "few-labels": few_labels.run,
    "encoder": encoder.run,
    "components": components.run,
    "reading": reading.run,
    "shares": shares.run,
    "topics": topics.run,
    "topic-times": topics.run_times,
    "seeds": seeds.run,
    "workflow": workflow.run,
    "sizes": sizes.run,
    "scale": workflow.run_at_scale,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    WORK.mkdir(exist_ok=True)
    for part in parts or PARTS:
        PARTS[part]()


main()
