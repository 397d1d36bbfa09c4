"""`sentilab run`: the workflow, from any folder."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from sentilab.config.loading import home
from sentilab.errors import SentilabError

SAYS_WHERE_TO_RUN = ("--cores", "-c", "--jobs", "-j", "--profile", "--executor", "-e")
RULES = ("all", "starter")  # those that can be asked for by name
OUTPUT = re.compile(
    r"(?P<folder>results/[^/]+)/"
    r"(report\.html|scores\.csv|claims\.csv|best\.model|starter\.npz"
    r"|(tables|figures|predictions|cache)/.+)"
)


def run(arguments: list[str], how: dict[str, Any]) -> None:
    given = {key: value for key, value in how.items() if value not in (None, ())}
    named = _take_positionals(arguments)
    targets = [target for word in named if (target := _as_target(word))]
    files = [word for word in named if not _as_target(word)]
    if len(files) > 1:
        raise SentilabError(f"Give one FILE, not {' and '.join(files)}.")
    if given and not files:
        raise SentilabError(f"--{min(given)} needs a FILE.")
    if files:
        from sentilab.commands.own_study import write_config

        _add_config(arguments, write_config(Path(files[0]), given))
    else:
        folders = {match["folder"] for target in targets if (match := OUTPUT.fullmatch(target))}
        for config in (Path(folder, "config.yaml") for folder in folders):
            if config.is_file():  # an earlier `sentilab run FILE` wrote it
                _add_config(arguments, config)

    command = [sys.executable, "-m", "snakemake", *targets, "--snakefile", home() / "Snakefile"]
    # By its path, or a folder here that is named `default` would take its place.
    command += ["--workflow-profile", home() / "profiles" / "default"]
    if not any(word.startswith(SAYS_WHERE_TO_RUN) for word in arguments):
        command += ["--cores", "all"]
    sys.stderr.flush()
    os.execv(sys.executable, [*map(str, command), *arguments])


def _take_positionals(arguments: list[str]) -> list[str]:
    """Remove FILE and targets from among Snakemake's options, whose values may be files too."""
    named = []
    while arguments and not arguments[0].startswith("-"):
        named.append(arguments.pop(0))
    if any(os.path.exists(word) or _as_target(word) for word in arguments):  # noqa: PTH110
        from snakemake.cli import get_argument_parser

        for word in get_argument_parser().parse_known_args(arguments)[0].targets:
            arguments.remove(word)
            named.append(word)
    return named


def _as_target(word: str) -> str | None:
    if word in RULES and not Path(word).exists():
        return word
    return relative if word and OUTPUT.fullmatch(relative := os.path.relpath(word)) else None


def _add_config(arguments: list[str], config: Path) -> None:
    """A user's own files of settings follow, so that they have the last word."""
    at = next((i for i, word in enumerate(arguments) if word.startswith("--configfile")), None)
    if at is None:
        arguments += ["--configfile", str(config)]
    else:
        option, *value = arguments[at].split("=", 1)
        arguments[at : at + 1] = [option, str(config), *value]
