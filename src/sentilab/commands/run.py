"""`sentilab run`: the workflow, from any folder."""

import os
import sys
from pathlib import Path
from typing import Any

from sentilab.errors import SentilabError
from sentilab.pipeline.settings import home

SAYS_WHERE_TO_RUN = ("--cores", "-c", "--jobs", "-j", "--profile", "--executor", "-e")


def run(arguments: list[str], how: dict[str, Any]) -> None:
    given = {key: value for key, value in how.items() if value not in (None, ())}
    file = _take_file(arguments)
    if given and not file:
        raise SentilabError(f"--{min(given)} needs a FILE.")
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(home() / "Snakefile")]
    if not any(word.startswith(SAYS_WHERE_TO_RUN) for word in arguments):
        command += ["--cores", "all"]
    if file:
        from sentilab.commands.own_study import write_config

        # A user's own files of settings follow, so that they have the last word.
        at = next((i for i, word in enumerate(arguments) if word.startswith("--configfile")), None)
        config = str(write_config(file, given))
        if at is None:
            arguments += ["--configfile", config]
        else:
            option, *value = arguments[at].split("=", 1)
            arguments[at : at + 1] = [option, config, *value]
    sys.stderr.flush()
    os.execv(sys.executable, command + arguments)


def _take_file(arguments: list[str]) -> Path | None:
    """Remove FILE from among Snakemake's options, some of whose values are files too."""
    if arguments and not arguments[0].startswith("-"):
        return Path(arguments.pop(0))
    if not any(map(os.path.exists, arguments)):
        return None
    from snakemake.cli import get_argument_parser

    for target in get_argument_parser().parse_known_args(arguments)[0].targets:
        arguments.remove(target)
        return Path(target)
    return None
