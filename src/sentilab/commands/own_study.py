"""Chooses the settings for a user's file, and writes them out for editing."""

import re
from itertools import chain, count
from pathlib import Path
from typing import Any

import yaml

from sentilab.atomic import replacing
from sentilab.commands.printing import note, tally
from sentilab.config.loading import default_settings, read_yaml
from sentilab.config.schema import NOT_IN_NAMES, Corpus
from sentilab.config.survey import Survey, survey
from sentilab.errors import SentilabError
from sentilab.workflow.digests import digest

HEADER = (
    "# Written by `sentilab run` ({}). Edit it as you like: the same command then uses your\n"
    "# version. Delete it to start again.\n"
)
OWNER = Path("cache", "file.txt")  # names the file that a folder of results is for
ENCODED_BYTES, READ_OF_A_TEXT = 1_300_000, 1200
OUR_FOLDERS = {"papers", "reference"}


def write_config(file: Path, reading: dict[str, Any]) -> Path:
    name = _name(file)
    path = Path("results", name, "config.yaml")
    if _is_edited(path):
        if reading:
            raise SentilabError(
                f"You have edited {path}, and this command would replace it. "
                f"Run `sentilab run --configfile {path}`, or delete it."
            )
        note(f"Using your edited {path}.")
        return path

    found = survey(str(file), {"classes": "auto"} | reading)
    note("\n".join([f"Columns: {found.description}.", *found.notes, tally(found.counts)]))
    classes = "stars" if reading.get("classes") == "stars" else len(found.classes)
    entry = {"path": str(file)} | reading | {"classes": classes}
    corpus = Corpus.model_validate(entry)
    if lack := found.lack(corpus):
        raise SentilabError(f"Cannot run on {file}: {lack}.")
    config = _config(name, corpus, found)
    (path.parent / OWNER).parent.mkdir(parents=True, exist_ok=True)
    (path.parent / OWNER).write_text(str(file), encoding="utf-8")
    with replacing(path) as draft:
        body = yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)
        draft.write_text(HEADER.format(digest(body)[:12]) + body, encoding="utf-8")
    note(f"Settings: {path}")
    return path


def _name(file: Path) -> str:
    """The file's stem or, if results/ has something else by that name, a longer one."""
    whole = file.absolute() if file.is_file() else file.resolve()
    stem = Path(whole.name.removesuffix(".gz")).stem if file.is_file() else whole.name
    stem = _tidied(stem)
    if stem in OUR_FOLDERS or stem in default_settings().corpora:
        stem += "-own"
    longer = _tidied(f"{whole.parent.name}-{stem}")
    names = chain([stem, longer], (f"{longer}-{number}" for number in count(2)))
    return next(name for name in names if _is_for(Path("results", name), file))


def _tidied(name: str) -> str:
    name = re.sub(rf"[{re.escape(NOT_IN_NAMES)}]|^[.\s]", "_", name)
    return name.encode(errors="replace")[:80].decode(errors="ignore") or "reviews"


def _is_for(folder: Path, file: Path) -> bool:
    """Whether a folder is free, or holds this very file's results."""
    if not (config := folder / "config.yaml").is_file():
        if (owner := folder / OWNER).is_file():  # its settings were deleted, to start again
            return Path(owner.read_text(encoding="utf-8")).resolve() == file.resolve()
        return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    try:
        return Path(read_yaml(config)["corpora"][folder.name]["path"]).resolve() == file.resolve()
    except (TypeError, KeyError):
        return False


def _is_edited(path: Path) -> bool:
    if not path.exists():
        return False
    text = path.read_text(encoding="utf-8")
    body = text.split("\n", HEADER.count("\n"))[-1]
    return text != HEADER.format(digest(body)[:12]) + body


def _encodable(found: Survey) -> int:
    """How many reviews of this length an encoder reads in about a minute."""
    length = 1e6 * found.megabytes / sum(found.counts.values())
    return int(ENCODED_BYTES / min(length, READ_OF_A_TEXT))


def _config(name: str, corpus: Corpus, found: Survey) -> dict[str, Any]:
    """Both studies on one split, so that any two models compare; and Cui's split, if it can be."""
    entry = corpus.model_dump(exclude_unset=True)
    corpora = {name: entry | found.suitable_split()}
    run = [{"study": "scales", "corpora": [name]}]
    if corpus.classes == 2:
        corpora[name] |= {"learning_curve": True}
        by_stars = entry | {"split": "stars"}
        if lack := found.lack(Corpus.model_validate(by_stars)):
            note(f"{lack}, so that split is left out.")
        else:
            corpora[f"{name}-stars"] = by_stars
        run = [
            {"study": "ngrams", "corpora": list(corpora)},
            {"study": "features", "corpora": [name]},
        ]
    return {
        "name": name,
        "repeats": 1,
        "best_model": name,
        "corpora": corpora,
        "features": {"ngrams": {"min_df": "auto"}, "encoder": {"max_rows": _encodable(found)}},
        "run": run,
    }
