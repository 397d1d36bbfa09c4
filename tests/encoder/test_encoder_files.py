"""Downloads from a hub on the loopback address. The client reads its settings at import, so each
attempt is a process."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sentilab.features.encoder_files import DEFAULT, Checkpoint

ATTEMPTS = """
import os, sys
from sentilab.errors import SentilabError
from sentilab.features import encoder_files
encoder_files.PATIENCE = 0.5
for name in sys.argv[1:]:
    if name == "go-offline":
        os.environ["SENTILAB_OFFLINE"] = "1"
        continue
    try:
        print(encoder_files.is_cached(name), encoder_files.fetch(name).revision)
    except SentilabError as error:
        print(type(error).__name__, error)
assert "ctranslate2" not in sys.modules
"""
COMMIT = "ab" * 20


@pytest.fixture
def hub(tiny, tmp_path):
    asked, done = [], threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            if "/silent/" in self.path:
                done.wait()
                return b""
            found = self.path.startswith("/test/tiny/")
            content = (tiny / self.path.rpartition("/")[2]).read_bytes() if found else b""
            self.send_response(200 if found else 404 if "/test/" in self.path else 503)
            if not found and "/test/" in self.path:
                lack = "EntryNotFound" if "/pickled/" in self.path else "RepoNotFound"
                self.send_header("X-Error-Code", lack)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    def attempt(*names):
        inherited = {
            key: value
            for key, value in os.environ.items()
            if not key.startswith("HF_") and "proxy" not in key.lower()
        }
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "SENTILAB_ENCODERS": str(tmp_path / "cache"),
            "SENTILAB_OFFLINE": "0",
        }
        command = [sys.executable, "-c", ATTEMPTS, *names]
        output = subprocess.check_output(command, env=inherited | settings, text=True, timeout=60)
        return output.splitlines(), asked

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield attempt
        done.set()
        server.shutdown()


def test_it_is_fetched_once_and_then_used_offline(hub):
    (first, second, other), asked = hub("test/tiny", "go-offline", "test/tiny", DEFAULT.name)
    assert (first, second) == (f"False {COMMIT}", f"True {COMMIT}")
    assert "downloads are off" in other and f"--revision {DEFAULT.revision}" in other
    files = {path.rpartition("/")[2] for path in asked}
    assert files == {"config.json", "tokenizer.json", "model.safetensors"}


def test_each_failure_is_named_after_one_request(hub):
    names = [DEFAULT.name, "test/silent", "test/absent", "test/pickled", "./no/such/folder"]
    (busy, silent, absent, pickled, folder), asked = hub(*names)
    assert busy.startswith("EncoderUnavailableError") and "answered 503" in busy
    assert silent.startswith("EncoderUnavailableError") and "could not be reached" in silent
    assert "neither a folder nor a model" in absent and "neither a folder" in folder
    assert "no model.safetensors" in pickled
    assert len(asked) == 4 and DEFAULT.revision in asked[0]


def test_a_model_file_cannot_name_a_path_as_its_digest():
    with pytest.raises(ValueError, match="hexadecimal"):
        Checkpoint("test/tiny", None, "../elsewhere")
