"""Finds a pretrained encoder on this machine, or fetches it. Only weights and a vocabulary are
read, never a model's own code, and nothing is sent but the names of those files.

`python -m sentilab.features.encoder_files [NAME]` fetches one ahead of its use.
"""

import hashlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from sentilab.corpora.download import is_offline
from sentilab.errors import SentilabError

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
SHAPE, EXCERPTS = "shape.json", "excerpts.npz"  # what a conversion adds
CONVERSION = 2  # raised when a change to the conversion outdates the cached copies
PATIENCE = 5  # seconds to wait for the hub's first answer


class EncoderUnavailableError(SentilabError):
    """The encoder is not on this machine, and cannot be fetched now."""


@dataclass(frozen=True)
class Checkpoint:
    """One exact encoder: a name on the hub with its `revision`, or a folder without one.

    `digest` covers the files, so a copy under another name is the same encoder.
    """

    name: str
    revision: str | None
    digest: str

    def __post_init__(self) -> None:
        # Both become parts of paths, and may come from someone else's model file.
        if not re.fullmatch(r"[0-9a-f]+", self.digest + (self.revision or "")):
            raise ValueError("a revision and a digest are hexadecimal")

    @property
    def prefix(self) -> str:
        """The E5 family was trained with a word before each text."""
        is_e5 = re.search(r"\be5\b", Path(self.name).name.lower())
        return "query: " if is_e5 or self.digest == DEFAULT.digest else ""

    @property
    def converted(self) -> Path:
        """Where its int8 copy is kept."""
        folder = os.environ.get("SENTILAB_ENCODERS") or user_cache_path("sentilab") / "encoders"
        return Path(folder).expanduser() / f"{self.digest}-{CONVERSION}"


DEFAULT = Checkpoint(
    "intfloat/e5-small-v2",
    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "a2cc212f0beb8afd8e6b3f5288359727",
)


def is_cached(name: str | os.PathLike[str] = DEFAULT.name) -> bool:
    """Whether the encoder can be opened without a download."""
    if name == DEFAULT.name and DEFAULT.converted.is_dir():
        return True
    if Path(name).is_dir():
        return not _lacking(Path(name))
    return _in_hub_cache(os.fspath(name), _pinned(name)) is not None


def fetch(name: str | os.PathLike[str] = DEFAULT.name) -> Checkpoint:
    """The encoder in this folder or of this name, which is downloaded unless it is cached."""
    if name == DEFAULT.name and DEFAULT.converted.is_dir():
        return DEFAULT
    if (folder := Path(name).expanduser()).is_dir():
        return Checkpoint(str(folder.resolve()), None, _digest(folder))
    snapshot = _from_hub(os.fspath(name), _pinned(name))
    return Checkpoint(os.fspath(name), snapshot.name, _digest(snapshot))


def files_of(checkpoint: Checkpoint) -> Path:
    """The folder with the very files that a model was trained with."""
    if checkpoint.revision:
        folder = _from_hub(checkpoint.name, checkpoint.revision)
    elif checkpoint.digest == DEFAULT.digest and not Path(checkpoint.name).is_dir():
        return files_of(DEFAULT)
    elif not (folder := Path(checkpoint.name)).is_dir():
        raise EncoderUnavailableError(
            f"The encoder was in the folder {folder}, which is not there. Copy it to that place."
        )
    if _digest(folder) != checkpoint.digest:
        raise EncoderUnavailableError(
            f"The files in {folder} are not those of the encoder that this model was trained "
            "with. Restore them, or train again."
        )
    return folder


def _pinned(name: str | os.PathLike[str]) -> str | None:
    return DEFAULT.revision if name == DEFAULT.name else None


def _lacking(folder: Path) -> list[str]:
    return [file for file in FILES if not (folder / file).is_file()]


def _digest(folder: Path) -> str:
    if lacking := _lacking(folder):
        raise _incomplete(str(folder), lacking[0])
    digest = hashlib.sha256()
    for file in FILES:
        with (folder / file).open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:32]


def _incomplete(name: str, file: str) -> SentilabError:
    return SentilabError(
        f"The encoder {name} has no {file}. An encoder needs {', '.join(FILES)}; weights in other "
        "formats can run code, and are not read."
    )


def _in_hub_cache(name: str, revision: str | None) -> Path | None:
    import huggingface_hub as hub

    try:
        found = hub.try_to_load_from_cache(name, WEIGHTS, revision=revision)
    except hub.errors.HFValidationError:
        return None
    if isinstance(found, str) and not _lacking(Path(found).parent):
        return Path(found).parent
    return None


def _from_hub(name: str, revision: str | None) -> Path:
    if cached := _in_hub_cache(name, revision):
        return cached
    import huggingface_hub as hub

    def unavailable(cause: str) -> EncoderUnavailableError:
        pin = f" --revision {revision}" if revision else ""
        return EncoderUnavailableError(
            f"The encoder {name} is not on this machine, and {cause}. It is fetched on first use "
            f"where there is a connection; or run `hf download {name} {' '.join(FILES)}{pin}` on "
            "another machine, and copy its Hugging Face cache (HF_HOME) to this one."
        )

    unknown = SentilabError(
        f"The encoder {name!r} is neither a folder nor a model that you can read on the Hugging "
        f"Face hub. Names look like {DEFAULT.name}."
    )
    try:
        url = hub.hf_hub_url(name, WEIGHTS, revision=revision)
        if is_offline() or hub.is_offline_mode():
            raise unavailable("downloads are off")
        # A download waits and retries for minutes. One question without retries fails at once.
        hub.get_hf_file_metadata(url, timeout=PATIENCE)
        paths = [hub.hf_hub_download(name, file, revision=revision) for file in FILES]
    except SentilabError:
        raise
    except hub.errors.HFValidationError as error:
        raise unknown from error
    except hub.errors.HfHubHTTPError as error:
        if name != DEFAULT.name and isinstance(error, hub.errors.RemoteEntryNotFoundError):
            raise _incomplete(name, error.response.url.path.rpartition("/")[2]) from error
        if name != DEFAULT.name and isinstance(error, hub.errors.RepositoryNotFoundError):
            raise unknown from error
        raise unavailable(f"the hub answered {error.response.status_code}") from error
    except Exception as error:  # the hub's HTTP client, and so its errors, differ by release
        cause = error.strerror if isinstance(error, OSError) else None
        raise unavailable(
            f"cannot be saved ({cause})" if cause else "the hub could not be reached"
        ) from error
    return Path(paths[-1]).parent


if __name__ == "__main__":
    try:
        print(fetch(*sys.argv[1:2]).name, "is on this machine.")
    except SentilabError as error:
        sys.exit(str(error))
