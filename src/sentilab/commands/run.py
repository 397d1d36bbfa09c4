"""`sentilab run`: the workflow, from any folder."""

import os
import sys
from pathlib import Path
from typing import Any

from sentilab.errors import SentilabError
from sentilab.pipeline.settings import home


def run(arguments: list[str], how: dict[str, Any]) -> None:
    given = {key: value for key, value in how.items() if value not in (None, ())}
    file = Path(arguments.pop(0)) if arguments and not arguments[0].startswith("-") else None
    if given and not file:
        raise SentilabError(f"--{min(given)} needs a FILE, before any of Snakemake's options.")
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(home() / "Snakefile")]
    if "--profile" not in arguments and "--executor" not in arguments:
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
