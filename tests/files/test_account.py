import json
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.files.cells import as_strings
from sentilab.files.reviews import ReviewFile, account_for
from sentilab.files.table import open_table


def test_every_row_is_accounted_for(tmp_path):
    rows = [("Top lamp", 5), ("TOP\xa0 lamp", 4), ("top lamp", 1), ("", 1), ("Hm", 3), ("New", 0)]
    lines = [json.dumps({"text": text, "stars": stars, "sku": stars or ""}) for text, stars in rows]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    file = ReviewFile(tmp_path / "a.jsonl")
    assert [each.to_pylist() for each in file.texts()] == [[text for text, _ in rows]]
    account = file.account()
    assert account.counts == {"used": 2, "neutral": 1, "unrated": 1, "empty": 1, "duplicate": 1}
    assert np.flatnonzero(account.used).tolist() == [0, 2]
    assert account.copies.tolist() == [0, 0, 0, 3, 4, 5]
    assert account.groups == ["5", "4", "1", "1", "3", None]


@given(st.lists(st.tuples(st.text("aAéÉ \n\x1c\xa0", max_size=3), st.integers(0, 5))))
def test_account_agrees_with_a_plain_loop(rows):
    seen, used = set(), []
    for text, stars in rows:
        key = "".join(text.lower().split()), stars > 3
        used.append(bool(key[0]) and stars not in (0, 3) and key not in seen)
        seen |= {key} if used[-1] else set()
    account = account_for([row[0] for row in rows], [row[1] for row in rows], scale="1..5")
    assert account.used.tolist() == used
    assert sum(account.counts.values()) == len(rows)


def test_a_dataframe_is_read_as_its_csv_is(tmp_path):
    frame = pd.DataFrame(
        {
            "text": ["Bright", None, "Dim", np.nan, "Fine", None],
            "stars": pd.array([5, 1, 1, 2, None, None], "Int64"),
            "sku": pd.Categorical(["a", "a", None, "b", "b", None]),
        }
    )
    frame.to_csv(tmp_path / "a.csv", index=False)
    given, saved = (ReviewFile(each).account() for each in (frame, tmp_path / "a.csv"))
    assert given.counts == {"used": 2, "neutral": 0, "unrated": 1, "empty": 2, "duplicate": 0}
    for name in "labels", "fingerprints", "groups", "reading":
        np.testing.assert_equal(getattr(given, name), getattr(saved, name))


@pytest.mark.parametrize("text", ["str", object, "category", pd.ArrowDtype(pa.string())])
@pytest.mark.parametrize("stars", ["uint8", "Int64", "Sparse[int]", float, "category"])
def test_a_dataframe_of_several_batches_in_any_types(monkeypatch, text, stars):
    monkeypatch.setattr("sentilab.files.containers.BATCH_BYTES", 2000)
    frame = pd.DataFrame({"text": [f"Review {n}" for n in range(90)], "stars": [5, 1, 3] * 30})
    joined = pd.concat([frame[:40], frame[40:]]).astype({"text": text, "stars": stars})
    with open_table(joined) as table:
        batches = [as_strings(batch["text"]).to_pylist() for batch in table.batches()]
    assert len(batches) > 3
    assert list(chain(*batches)) == frame["text"].tolist()
    assert ReviewFile(joined).account().labels[:2].tolist() == [1, 0]


@pytest.mark.parametrize("options", [{}, {"positive": ["0"]}, {"positive": ["pos"]}])
def test_the_class_names_of_a_hugging_face_file(tmp_path, options):
    about = {"info": {"features": {"label": {"names": ["pos", "neg"], "_type": "ClassLabel"}}}}
    table = pa.table({"text": ["Bright", "Dim", "New"], "label": [0, 1, -1]})
    pq.write_table(
        table.replace_schema_metadata({"huggingface": json.dumps(about)}), tmp_path / "a"
    )
    assert ReviewFile(tmp_path / "a", **options).account().labels.tolist() == [1, 0, -2]


def test_a_total_below_the_table_does_not_set_the_scale(tmp_path):
    (tmp_path / "a.csv").write_text("who,stars,text\nAnn,4,Bright\nBo,2,Dim\nTotal,6,\n")
    account = ReviewFile(tmp_path / "a.csv").account()
    assert (account.scale, account.counts["used"], account.counts["empty"]) == (5, 2, 1)
