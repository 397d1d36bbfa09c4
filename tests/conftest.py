import csv
import os

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from sentilab.corpora.reviews import NEUTRAL
from sentilab.corpora.sample import generate

os.environ["SENTILAB_OFFLINE"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
