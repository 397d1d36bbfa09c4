"""Chooses the settings for a user's file, and writes them out for editing."""

import re
from pathlib import Path
from typing import Any

import yaml

from sentilab.atomic import replacing
from sentilab.commands.printing import note, tally
from sentilab.errors import SentilabError
from sentilab.features.floors import cui_min_df
from sentilab.pipeline.schema import Corpus
from sentilab.pipeline.settings import home, read_yaml
from sentilab.pipeline.stamps import digest
from sentilab.pipeline.survey import Survey, survey

HEADER = (
    "# Written by `sentilab run` ({}). Edit it as you like: the same command then uses your\n"
    "# version. Delete it to start again.\n"
)


def write_config(file: Path, reading: dict[str, Any]) -> Path:
    name = _name(file)
    path = Path("results", name, "config.yaml")
    if _is_edited(path):
        corpus = ((read_yaml(path) or {}).get("corpora") or {}).get(name) or {}
        if reading or Path(corpus.get("path", "")).resolve() != file.resolve():
            raise SentilabError(
                f"You have edited {path}, and this command would replace it. "
                f"Run `sentilab run --configfile {path}`, or delete it."
            )
        note(f"Using your edited {path}.")
        return path

    corpus = Corpus(path=str(file), **reading)
    found = survey(file, corpus, path.parent)
    note(f"Columns: {found.description}.\n{tally(found.counts)}")
    if lack := found.lack(corpus):
        raise SentilabError(f"Cannot run on {file}: {lack}.")
    config = _config(name, corpus, found)
    with replacing(path) as draft:
        body = yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)
        draft.write_text(HEADER.format(digest(body)[:12]) + body, encoding="utf-8")
    note(f"Settings: {path}")
    return path


def _name(file: Path) -> str:
    """The file's stem, unless it cannot name a folder of Snakemake's, or is one of our own."""
    stem = (
        Path(file.absolute().name.removesuffix(".gz")).stem
        if file.is_file()
        else file.resolve().name
    )
    name = re.sub(r"[{}\\\n]|^[.\s]", "_", stem)[:60] or "reviews"
    taken = {"papers", "reference", *read_yaml(home() / "config.yaml")["corpora"]}
    return f"{name}-own" if name in taken else name


def _is_edited(path: Path) -> bool:
    if not path.exists():
        return False
    text = path.read_text(encoding="utf-8")
    body = text.split("\n", HEADER.count("\n"))[-1]
    return text != HEADER.format(digest(body)[:12]) + body


def _config(name: str, corpus: Corpus, found: Survey) -> dict[str, Any]:
    """Both studies on one split, so that any two models compare; and Cui's split, if it can be."""
    entry = {"path": corpus.path} | corpus.model_dump(exclude_unset=True)
    corpora = {name: entry | found.suitable_split() | {"learning_curve": True}}
    by_stars = entry | {"split": "stars"}
    if lack := found.lack(Corpus.model_validate(by_stars)):
        note(f"{lack}, so that split is left out.")
    else:
        corpora[f"{name}-stars"] = by_stars
    return {
        "name": name,
        "corpora": corpora,
        "features": {"ngrams": {"min_df": cui_min_df(found.counts["used"])}},
        "run": [
            {"study": "ngrams", "corpora": list(corpora)},
            {"study": "features", "corpora": [name]},
        ],
    }
