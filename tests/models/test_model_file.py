import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sentilab
from sentilab import SentilabError
from sentilab.models.format_1 import CLASSIFIERS

STORED = Path(__file__).parent / "format-1"
PROBES = ["The lid is good.", "The lid is not good.", "Unheard-of words"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory, texts, labels):
    path = tmp_path_factory.mktemp("model") / "shop.model"
    sentilab.train(texts[:60], labels[:60]).save(path)
    return path


def rewritten(source, target, name, change, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", compression) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def works_or_is_refused(path):
    try:
        model = sentilab.load(path)
    except SentilabError as error:
        return "damaged" in str(error) or "Upgrade" in str(error)
    return len(model.predict(PROBES)) == len(model.explain(PROBES)) == len(PROBES)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_saved_model_gives_the_same_answers(classifier, tmp_path, texts, labels):
    model = sentilab.train(texts[:300], labels[:300], classifier=classifier)
    model.save(tmp_path / "a")
    loaded = sentilab.load(tmp_path / "a")
    assert np.array_equal(loaded.p_positive(texts), model.p_positive(texts))
    loaded.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_files_of_format_1_still_give_their_answers(classifier):
    expected = json.loads((STORED / "answers.json").read_text())
    found = sentilab.load(STORED / f"{classifier}.model").p_positive(expected["texts"])
    assert found == pytest.approx(expected[classifier], abs=1e-5)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_files_of_format_1_can_be_updated_and_keep_what_was_measured(classifier, tmp_path):
    old = sentilab.load(STORED / f"{classifier}.model")
    about = json.loads(zipfile.ZipFile(STORED / f"{classifier}.model").read("model.json"))
    assert old.held_out.matrix.ravel()[::-1].tolist() == about["held_out"]
    assert old.held_out_sample.verdicts_only and old.predict(["Ужасно"]) == [None]
    old.update(["Grotty", "Corking"], ["negative", "positive"]).save(tmp_path / "new")
    new = sentilab.load(tmp_path / "new")
    assert np.diff(new.p_positive(["Grotty", "Corking"])) > 0.2
    assert np.array_equal(new.measured.p_positive(PROBES[:2]), old.p_positive(PROBES[:2]))


def test_no_batch_measures_a_model_that_may_have_learnt_it(texts, labels):
    old = sentilab.load(STORED / "nbsvm.model")
    assert old.update(texts[:500], labels[:500]).held_out is old.held_out


def test_a_file_that_the_first_release_updated_claims_no_error_rates(tmp_path):
    def updated(header):
        return json.dumps(json.loads(header) | {"updated_with": [90, 400]})

    model = sentilab.load(rewritten(STORED / "pa.model", tmp_path / "old", "model.json", updated))
    assert model.measured.held_out_sample is None


def test_a_file_of_format_1_keeps_its_scale(tmp_path):
    def out_of_ten(header):
        return json.dumps(json.loads(header) | {"meanings": {"2": 0, "6": -1, "9": 1}})

    model = sentilab.load(
        rewritten(STORED / "pa.model", tmp_path / "old", "model.json", out_of_ten)
    )
    assert model.update(["Slow", "Poor"], [4, 1]).record.updated_with["positive"] == 0


@pytest.mark.parametrize(
    "path", sorted(STORED.with_name("format-2").glob("*.model")), ids=lambda p: p.stem
)
def test_files_of_format_2_still_give_their_answers(path):
    expected, model = (
        json.loads(path.with_name("answers.json").read_text("utf-8")),
        sentilab.load(path),
    )
    answers = np.array(expected[path.stem], float)
    assert model.p_positive(expected["texts"]) == pytest.approx(answers, abs=1e-5, nan_ok=True)
    assert model.update([expected["learnt"]], [1]) is model


def test_an_updated_model_keeps_both_its_answers_and_its_measured_ones(tmp_path, texts, labels):
    model = sentilab.train(texts[:200], labels[:200]).update(texts[200:900], labels[200:900])
    assert model.correction and model.held_out_sample
    (model := model.update(texts[900:920], labels[900:920])).save(tmp_path / "model")
    loaded = sentilab.load(tmp_path / "model")
    assert loaded.held_out_sample is None and loaded.measured.held_out_sample
    for one, other in (loaded, model), (loaded.measured, model.measured):
        assert np.array_equal(one.p_positive(texts[:50]), other.p_positive(texts[:50]))


def test_threads_do_not_change_a_byte(tmp_path, texts, labels, monkeypatch):
    for threads in "13":
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        sentilab.train(texts, labels).save(tmp_path / threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_a_newer_format_asks_for_an_upgrade(saved, tmp_path):
    def newer(header):
        return json.dumps(json.loads(header) | {"version": 99})

    with pytest.raises(SentilabError, match=r"version 99.*Upgrade"):
        sentilab.load(rewritten(saved, tmp_path / "new", "model.json", newer))


def test_foreign_files_are_refused(saved, tmp_path):
    (tmp_path / "pickle").write_bytes(pickle.dumps({"weights": [1]}))
    np.savez(tmp_path / "arrays.npz", weights=[1])
    rewritten(saved, tmp_path / "packed", "", None, zipfile.ZIP_DEFLATED)
    for path in tmp_path.iterdir():
        with pytest.raises(SentilabError, match="not a sentilab model"):
            sentilab.load(path)


@given(st.floats(0, 0.9999))
def test_a_truncated_file_is_refused(saved, share):
    content, path = saved.read_bytes(), saved.with_name("cut")
    path.write_bytes(content[: int(share * len(content))])
    with pytest.raises(SentilabError, match="cut short"):
        sentilab.load(path)


@given(
    st.sampled_from(
        [
            "record/learnt.npy",
            "scorer/buckets.npy",
            "scorer/weights.npy",
            "vocabulary/words.npy",
            "sample/labels.npy",
        ]
    ),
    st.integers(0, 99),
    st.binary(),
)
def test_altered_arrays_never_crash(saved, name, at, junk):
    def altered(content):
        return content[: 4 * at] + junk + content[4 * at + len(junk) :]

    assert works_or_is_refused(rewritten(saved, saved.with_name("altered"), name, altered))


@given(st.data())
def test_an_altered_header_never_crashes(saved, data):
    leaves = st.none() | st.integers() | st.floats() | st.text(max_size=3)

    def altered(content):
        header = json.loads(content)
        header[data.draw(st.sampled_from(list(header)))] = data.draw(leaves | st.lists(leaves))
        return json.dumps(header)

    assert works_or_is_refused(rewritten(saved, saved.with_name("altered"), "model.json", altered))
