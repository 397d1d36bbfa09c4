"""Finds a publisher's archive on this machine, or fetches it."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from sentilab.errors import SentilabError

TIMEOUT = 6  # seconds without an answer


class UnavailableError(SentilabError):
    """A corpus cannot be had. `circumstance` may differ between machines; `lack` does not."""

    def __init__(self, lack: str, circumstance: str = "") -> None:
        super().__init__(f"{lack} ({circumstance})" if circumstance else lack)
        self.lack = lack


def data_folder() -> Path:
    return Path(os.environ.get("SENTILAB_DATA") or user_cache_path("sentilab")).expanduser()


def is_offline() -> bool:
    return os.environ.get("SENTILAB_OFFLINE", "0").lower() not in ("", "0", "false", "no")


def obtain(file: str, url: str, sha256: str | None, offline: bool) -> Path:
    path = data_folder().absolute() / file
    if path.is_file():
        return path
    cause = "downloads are off" if offline else _download(url, sha256, path)
    if cause:
        remedy = f"download {url} and save it as {file} in the folder SENTILAB_DATA"
        raise UnavailableError(remedy, f"now {path.parent}; {cause}")
    return path


def _download(url: str, sha256: str | None, path: Path) -> str | None:
    """Returns why it failed, if it did. Pooch renames the file into place once it is whole."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=1 << 16, timeout=TIMEOUT)
    try:
        pooch.retrieve(url, sha256, fname=path.name, path=path.parent, downloader=downloader)
    except requests.HTTPError as error:
        return f"the server answered {str(error).partition(' for url')[0]}"
    except requests.exceptions.ChunkedEncodingError:
        return "the download broke off"
    except requests.RequestException:
        return "its address could not be reached"
    except ValueError as error:
        raise SentilabError(
            f"The download from {url} does not match the publisher's checksum, and was discarded."
        ) from error
    except OSError as error:
        raise SentilabError(
            f"Cannot save {path}: {error.strerror or 'no permission'}. "
            "Set SENTILAB_DATA to a writable folder with room."
        ) from error
    return None
