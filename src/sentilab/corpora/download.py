"""Fetches a publisher's archive."""

import hashlib
import os
import time
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path

from sentilab.atomic import replacing
from sentilab.corpora.archives import is_whole
from sentilab.errors import SentilabError

# In seconds. No network should show at once, but a server that has answered is worth waiting for.
TO_CONNECT, TO_READ = 6, 60
PAUSES = (1, 4, 15)
PASSING_FAULTS = {408, 429, 500, 502, 503, 504}


class DownloadError(SentilabError):
    """An archive cannot be had now. Says why."""

    def __init__(self, cause: str, passing: bool = False) -> None:
        super().__init__(cause)
        self.passing = passing


def data_folder() -> Path:
    folder = os.environ.get("SENTILAB_DATA") or user_cache_path("sentilab")
    return Path(folder).expanduser().absolute()


def is_offline() -> bool:
    return os.environ.get("SENTILAB_OFFLINE", "0").lower() not in ("", "0", "false", "no")


def download(url: str, sha256: str | None, path: Path) -> None:
    """The file appears at `path` only once it is whole and checked."""
    for attempt in count():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                _receive(url, draft, path.name)
                _check(url, sha256, draft, path.name)
            return
        except DownloadError as error:
            if attempt == len(PAUSES) or not (error.passing or attempt):
                raise
            time.sleep(PAUSES[attempt])
        except OSError as error:
            raise SentilabError(
                f"Cannot save {path}: {error.strerror or 'no permission'}. "
                "Set SENTILAB_DATA to a writable folder with room."
            ) from error


def _receive(url: str, draft: Path, title: str) -> None:
    import requests
    from tqdm import tqdm

    try:
        response = requests.get(url, stream=True, timeout=(TO_CONNECT, TO_READ))
    except requests.RequestException as error:
        raise DownloadError("its address could not be reached") from error
    with response, draft.open("wb") as file:
        if not response.ok:
            cause = f"the server answered {response.status_code} {response.reason}"
            raise DownloadError(cause, passing=response.status_code in PASSING_FAULTS)
        size = int(response.headers.get("Content-Length", 0))
        try:
            with tqdm.wrapattr(file, "write", total=size, desc=title) as shown:
                for block in response.iter_content(1 << 16):
                    shown.write(block)
        except requests.RequestException as error:
            raise DownloadError("the download broke off", passing=True) from error


def _check(url: str, sha256: str | None, draft: Path, name: str) -> None:
    with draft.open("rb") as file:
        start = file.read(200).lstrip().lower()
        file.seek(0)
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found == sha256:
        return
    if start.startswith((b"<!doctype html", b"<html")):
        raise DownloadError("a web page came in its place, perhaps from a proxy")
    if name.endswith((".gz", ".tgz", ".zip")) and not is_whole(draft):
        raise DownloadError("what came was cut short, or was no archive", passing=True)
    if sha256:
        raise SentilabError(
            f"The download from {url} does not match the publisher's checksum, and was discarded."
        )
