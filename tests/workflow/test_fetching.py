import io
import zipfile

import pytest


@pytest.fixture
def project(make_project, publisher):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        lines = (
            f"{word} {n}\t{label}" for n in range(30) for label, word in enumerate(["no", "ok"])
        )
        archive.writestr("yelp_labelled.txt", "\n".join(lines))
    publisher.content = packed.getvalue()
    archives = {
        "uci": {"url": f"{publisher.url}/uci", "sha256": None, "reviews": 60},
        "rt": {"url": f"{publisher.url}/gone"},
    }
    run = [{"study": "features", "corpora": ["uci-sentences", "rt-sentences"], "models": ["nbsvm"]}]
    made = make_project({"name": "fetched", "repeats": 1, "archives": archives, "run": run})
    made.environment |= {"SENTILAB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
    return made


def test_fetching_is_a_rule_and_what_cannot_be_had_is_left_out_until_it_can(project, publisher):
    assert "checkpoint fetch" in project.run("-n")
    assert publisher.asked == []

    assert "rt was not fetched: the server answered 404" in project.score()
    assert [row["corpus"] for row in project.table("scores.csv")] == ["uci-sentences"]
    made = (project.results / "scores.csv").stat().st_mtime_ns

    project.score()
    assert sorted(publisher.asked) == ["/gone", "/gone", "/uci"]
    assert (project.results / "scores.csv").stat().st_mtime_ns == made
