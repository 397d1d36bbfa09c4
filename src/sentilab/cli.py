"""The command line. Results go to standard output, and everything else to standard error."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sentilab.errors import SentilabError, explain
from sentilab.models import DEFAULT_CLASSIFIER

PATH = click.Path(path_type=Path, allow_dash=True, readable=False)
READING = {
    "text": {"metavar": "COL", "multiple": True, "help": "A column of review texts. Repeatable."},
    "title": {"metavar": "COL", "help": "A column to put before the text; '' for none."},
    "label": {"metavar": "COL", "help": "The column of stars or labels."},
    "group": {"metavar": "COL", "help": "The column of products; '' for none."},
    "positive": {"metavar": "VALUE", "multiple": True, "help": "A label, or 8..10. Repeatable."},
    "negative": {"metavar": "VALUE", "multiple": True, "help": "A label, or 0..6. Repeatable."},
    "scale": {"metavar": "RANGE", "help": "The highest rating, or a range such as 0..4."},
    "encoding": {"metavar": "NAME", "help": "The file's encoding, such as cp1251."},
}
CLASSES = click.option(
    "--classes",
    type=click.Choice(["2", "3", "stars"]),
    help="By default 3 if the labels say neutral, and otherwise 2.",
)
BY = click.option("--by", multiple=True, metavar="COL", help="A column to group by. Repeatable.")
TOPICS = click.option(
    "--topic", "topics", multiple=True, metavar="NAME=WORD,WORD", help="Your own. Repeatable."
)


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click would keep the last of two values for an option, and drop the first unsaid."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            repeats = option.multiple or getattr(option, "is_flag", False)
            if given.count(option) > 1 and not repeats:
                raise click.UsageError(f"{option.opts[-1]} is given twice, but takes one value.")
        return super().parse_args(ctx, args)


def reading(*unwanted: str) -> Callable[[Any], Any]:
    """The options that say how to read a file, for when that is not evident."""

    def decorate(command: Any) -> Any:
        for name, option in reversed(READING.items()):
            if name not in unwanted:
                command = click.option(f"--{name}", **option)(command)  # type: ignore[arg-type]
        return command

    return decorate


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sentilab")
def sentilab() -> None:
    """Find which sentiment classifier suits your reviews, train it, and use it.

    FILE may be CSV, TSV, JSON, JSON Lines, Parquet, XLSX, XLS, ODS or fastText lines, gzipped or
    zipped too, or a folder of Parquet parts or with pos/ and neg/. MODEL may be `starter`, which
    reads English and needs no training.
    """


sentilab.command_class = Command


@sentilab.command(context_settings={"ignore_unknown_options": True})
@click.argument(
    "arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FILE] [TARGET]... [OPTION]..."
)
@CLASSES
@reading()
def run(arguments: tuple[str, ...], **how: Any) -> None:
    """Compare all methods on FILE, or reproduce the papers.

    The report goes to results/NAME/report.html. A TARGET is any one file there, such as
    scores.csv. Other options, such as --cores or --configfile, are Snakemake's.
    """
    from sentilab.commands.run import run

    run(list(arguments), how)


@sentilab.command()
@click.argument("file", type=PATH)
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="MODEL", help="The file to write."
)
@click.option(
    "--classifier",
    metavar="NAME",
    default=DEFAULT_CLASSIFIER,
    show_default=True,
    help="hybrid, nbsvm, or a linear or language model of the studies: pa, lm, tfidf-logreg, ...",
)
@click.option(
    "--encoder", metavar="NAME_OR_FOLDER", help="For hybrid: another BERT-type pretrained model."
)
@click.option(
    "--held-out", type=PATH, metavar="OUT", help="Write each row with a prediction made without it."
)
@CLASSES
@reading()
def train(
    file: Path,
    output: Path,
    classifier: str,
    encoder: str | None,
    held_out: Path | None,
    **how: Any,
) -> None:
    """Train a model on FILE, and print its held-out scores."""
    from sentilab.commands.train import train

    train(file, output, classifier, encoder, held_out, how)


@sentilab.command()
@click.argument("model", type=PATH)
@click.argument("file", type=PATH, default="-")
@click.option("-o", "--output", type=PATH, help=".csv, .tsv, .jsonl, .json, .parquet or .xlsx.")
@click.option("--explain", is_flag=True, help="Add the phrases that weighed most for and against.")
@reading("group")
def predict(model: Path, file: Path, output: Path | None, explain: bool, **how: Any) -> None:
    """Add sentiment and p_positive to each row of FILE.

    FILE may also hold one review a line. Without FILE, it reads standard input; without -o, it
    writes CSV to standard output.
    """
    from sentilab.commands.predict import predict

    predict(model, file, output, explain, how)


@sentilab.command()
@click.argument("model", type=PATH)
@click.argument("file", type=PATH)
@click.option(
    "-o", "--output", type=PATH, metavar="NEW", help="Write here, and leave MODEL as it is."
)
@reading()
def update(model: Path, file: Path, output: Path | None, **how: Any) -> None:
    """Let MODEL go on learning from the reviews in FILE."""
    from sentilab.commands.update import update

    update(model, file, output, how)


@sentilab.command()
@click.argument("model", type=PATH)
def info(model: Path) -> None:
    """Show what MODEL was trained on, and its scores."""
    from sentilab.commands.info import info

    info(model)


@sentilab.command()
@click.argument("model", type=PATH)
@click.argument("file", type=PATH)
@BY
@click.option("--date", metavar="COL", help="A column of dates, for the share over time.")
@click.option(
    "--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read 01/02/03."
)
@TOPICS
@click.option(
    "-o", "--output", type=PATH, help=".html for a page with charts, or any table format."
)
@reading("group", "positive", "negative")
def summarize(model: Path, file: Path, output: Path | None, **how: Any) -> None:
    """Give the positive share, and what is praised and criticised."""
    from sentilab.commands.summarize import summarize

    summarize(model, file, output, how)


@sentilab.command()
@click.argument("model", type=PATH)
@click.argument("file", type=PATH)
@BY
@TOPICS
@click.option("-o", "--output", type=PATH, help=".csv, .tsv, .jsonl, .json, .parquet or .xlsx.")
@reading("label", "group", "positive", "negative", "scale")
def topics(model: Path, file: Path, output: Path | None, **how: Any) -> None:
    """Find what the reviews are about, and how each topic is judged."""
    from sentilab.commands.topics import topics

    topics(model, file, output, how)


def main() -> None:
    # Exit by exception, so that a half-written output is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin on our cores
    gc.set_threshold(1_000_000)  # imports and batches make many objects, and hardly any cycles
    try:
        sentilab(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        click.echo(f"Error: {error.format_message()} Try --help.", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except (SentilabError, OSError, MemoryError) as error:
        sys.exit(f"Error: {explain(error)}")
    gc.freeze()  # spares a last collection at exit
