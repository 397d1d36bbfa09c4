import csv
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from sentilab.corpora.reviews import NEUTRAL
from sentilab.corpora.sample import generate

os.environ["SENTILAB_OFFLINE"] = "1"
# Tests must not differ by whether this machine has the encoder. Those that want it ask for `real`.
os.environ["HF_HUB_CACHE"] = os.environ["SENTILAB_ENCODERS"] = os.devnull

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Packed files hold the time of day, and all workers must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def reviews():
    """Synthetic reviews that are positive or negative."""
    return [review for review in generate(2500, seed=1).reviews if review.label != NEUTRAL]


@pytest.fixture(scope="session")
def texts(reviews):
    return [review.text for review in reviews]


@pytest.fixture(scope="session")
def labels(reviews):
    return np.array([review.label for review in reviews])


@pytest.fixture(scope="session")
def shop_csv(tmp_path_factory):
    """An export of 1,200 synthetic reviews, with stars and products."""
    path = tmp_path_factory.mktemp("export") / "shop.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "product", "body", "stars"])
        for number, review in enumerate(generate(1200, seed=2).reviews):
            writer.writerow([f"{number:05}", review.group, review.text, review.stars])
    return path


class Publisher(BaseHTTPRequestHandler):
    """Serves `content`, with the fault that the path names: always or, with `?once`, at first."""

    def do_GET(self):
        fault, _, once = self.path[1:].partition("?")
        fault = "" if once and self.server.asked else fault
        self.server.asked.append(self.path)
        body = b"<!DOCTYPE html>Log in" if fault == "portal" else self.server.content
        self.send_response({"gone": 404, "busy": 503}.get(fault, 200))
        if fault != "cut":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        time.sleep(0.3 if fault == "slow" else 0)
        self.wfile.write(body[:999] if fault in ("broken", "cut") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.02,)).start()
    yield server
    server.shutdown()
    server.server_close()
