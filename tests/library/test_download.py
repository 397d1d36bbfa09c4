import gzip
import hashlib
import os
import stat

import pytest

from sentilab.corpora import download as module
from sentilab.corpora.download import DownloadError, download
from sentilab.errors import SentilabError

CONTENT = gzip.compress(hashlib.shake_128(b"").digest(50_000))
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def fetch(publisher, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(module, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(module, "TO_CONNECT", 0.1)
    publisher.content = CONTENT
    return lambda path, sha256: download(f"{publisher.url}/{path}", sha256, tmp_path / "a.tgz")


def test_an_archive_comes_with_progress_and_is_readable_to_others(fetch, tmp_path, capsys):
    before = os.umask(0o022)
    try:
        fetch("a", SHA256)
    finally:
        os.umask(before)
    assert (tmp_path / "a.tgz").read_bytes() == CONTENT
    assert (tmp_path / "a.tgz").stat().st_mode & stat.S_IROTH
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["busy", "broken", "cut", "slow"])
def test_a_server_that_has_answered_is_waited_for_and_asked_again(fetch, tmp_path, fault):
    fetch(f"{fault}?once", None)
    assert (tmp_path / "a.tgz").read_bytes() == CONTENT


@pytest.mark.parametrize("sha256", [None, SHA256])
@pytest.mark.parametrize(
    ("path", "cause", "tries"),
    [
        ("gone", "404", 1),
        ("portal", "a web page", 1),
        ("busy", "503", 4),
        ("broken", "broke off", 4),
        ("cut", "cut short", 4),
    ],
)
def test_a_failure_says_why_and_leaves_nothing(
    fetch, publisher, tmp_path, path, cause, tries, sha256
):
    with pytest.raises(DownloadError, match=cause):
        fetch(path, sha256)
    assert len(publisher.asked) == tries
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_checksum_is_an_error_and_no_mere_absence(fetch, tmp_path):
    with pytest.raises(SentilabError, match="checksum") as caught:
        fetch("a", "0" * 64)
    assert not isinstance(caught.value, DownloadError)
    assert list(tmp_path.iterdir()) == []
