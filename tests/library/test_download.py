import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sentilab.corpora import download
from sentilab.corpora.download import UnavailableError, obtain
from sentilab.errors import SentilabError

CONTENT = b"reviews" * 20_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILAB_DATA", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "TIMEOUT", 0.3)
    finished = threading.Event()

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            publisher.asked.append(self.path)
            if self.path == "/silent":
                finished.wait(5)
                return
            self.send_response(404 if self.path == "/gone" else 200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(CONTENT[:999] if self.path == "/broken" else CONTENT)

        def log_message(self, *_):
            pass

    publisher = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    publisher.asked, publisher.url = [], f"http://127.0.0.1:{publisher.server_port}"
    threading.Thread(target=publisher.serve_forever, args=(0.02,)).start()
    yield publisher
    finished.set()
    publisher.shutdown()
    publisher.server_close()


def test_an_archive_is_fetched_once_with_progress(server, capsys):
    for _ in range(2):
        assert obtain("a.tgz", f"{server.url}/a", SHA256, offline=False).read_bytes() == CONTENT
    assert server.asked == ["/a"]
    assert "100%" in capsys.readouterr().err


def test_offline_never_asks(server):
    with pytest.raises(UnavailableError, match=f"{server.url}/a and save it as a.tgz"):
        obtain("a.tgz", f"{server.url}/a", SHA256, offline=True)
    assert server.asked == []


@pytest.mark.parametrize(
    ("path", "cause"), [("gone", "404"), ("broken", "broke off"), ("silent", "not be reached")]
)
def test_a_failed_download_says_why_and_leaves_nothing(server, tmp_path, path, cause):
    with pytest.raises(UnavailableError, match=cause):
        obtain("a.tgz", f"{server.url}/{path}", None, offline=False)
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_checksum_is_an_error_and_no_mere_absence(server, tmp_path):
    with pytest.raises(SentilabError, match="checksum") as caught:
        obtain("a.tgz", f"{server.url}/a", "0" * 64, offline=False)
    assert not isinstance(caught.value, UnavailableError)
    assert list(tmp_path.iterdir()) == []
