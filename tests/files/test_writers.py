import csv
import datetime
import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.errors import SentilabError
from sentilab.files import writers
from sentilab.files.cells import spreadsheet_safe
from sentilab.files.table import open_table
from sentilab.files.writers import open_writer, refuse_overwrite

SUFFIXES = [*writers.FORMATS, ".csv.gz", ".JSONL.gz"]


def write(path, *batches):
    with open_writer(path, list(batches[0])) as writer:
        for batch in batches:
            writer.write(batch)
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_what_is_written_reads_back(tmp_path, suffix):
    batch = {"id": ["007", "-1"], "text": ['Très "bien",\n\tok', "很好"]}
    with open_table(write(tmp_path / f"a{suffix}", batch, batch)) as table:
        assert table.head.to_pydict() == {name: cells * 2 for name, cells in batch.items()}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failure_leaves_the_old_file(tmp_path, suffix):
    (path := tmp_path / f"a{suffix}").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_writer(path, ["text"]) as writer:
        writer.write({"text": ["new"]})
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@given(st.lists(st.text(st.sampled_from('",\r\n\t=;') | st.characters(codec="utf-8"))))
def test_the_csv_module_reads_it(tmp_path, texts):
    with gzip.open(write(tmp_path / "a.csv.gz", {"=a": texts}), "rt", newline="") as file:
        assert list(csv.reader(file)) == [["'=a"], *([spreadsheet_safe(text)] for text in texts)]


def test_formulas_are_disarmed_and_numbers_are_not():
    for cell in "=1+1", "+A1", "-2+3", "@me", "\t=1", "\r=1", "-1\n":
        assert spreadsheet_safe(cell) == "'" + cell
    for cell in "-1", "+5", "-0.5e-3", "a=b", "", -3, None:
        assert spreadsheet_safe(cell) == cell


def test_workbook_cells(tmp_path):
    texts = ["=1+1", "{=A1}", "https://example.org", "007", "<r><t>a</t></r>"]
    others = [1.5, True, datetime.datetime(2020, 1, 2, 3), 10**17 + 1, None]
    sheet = openpyxl.load_workbook(write(tmp_path / "a.xlsx", {"a": texts, "b": others})).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(t, "s") for t in texts]
    assert [cell.value for cell in sheet["B"][1:]] == [*others[:3], str(10**17 + 1), None]


@pytest.mark.parametrize("batch", [{"a": ["x" * 32_768]}, {f"c{n}": [] for n in range(16_385)}])
def test_excels_limits(tmp_path, batch):
    with pytest.raises(SentilabError, match="Excel holds at most"):
        write(tmp_path / "a.xlsx", batch)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (None, 3, [None, 3]),
        (1, 2.5, [1.0, 2.5]),
        (1, "n/a", ["1", "n/a"]),
        (2**60 + 1, 0.5, [str(2**60 + 1), "0.5"]),
        ([], [1], [[], [1]]),
        ({}, {}, ["{}", "{}"]),
        (datetime.date(2020, 1, 2), "soon", ["2020-01-02", "soon"]),
    ],
)
def test_parquet_types_that_change_late(tmp_path, first, second, expected):
    path = write(tmp_path / "a.parquet", {"a": [first]}, {"a": [second]})
    assert repr(pq.read_table(path)["a"].to_pylist()) == repr(expected)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text("a=", max_size=2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("ab"), inner, max_size=2),
    max_leaves=4,
)


@given(st.lists(st.lists(JSON, max_size=3), min_size=1, max_size=3))
def test_any_json_values(tmp_path, columns):
    batches, cells = [{"a": each} for each in columns], [cell for c in columns for cell in c]
    assert json.loads(write(tmp_path / "a.json", *batches).read_text()) == [{"a": c} for c in cells]
    assert pq.read_table(write(tmp_path / "a.parquet", *batches)).num_rows == len(cells)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        write(pipe, {"a": [1]})
    assert received.result() == "a\n1\n"
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", ["a.doc", "a", "a.xlsx.gz", "missing/a.csv"])
def test_bad_outputs_are_refused_before_any_work(tmp_path, name):
    with pytest.raises(SentilabError, match=name), open_writer(tmp_path / name, ["a"]):
        pytest.fail("the output was opened")


def test_inputs_are_never_overwritten(tmp_path):
    (source := tmp_path / "a.csv").touch()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for name in "a.csv", "soft.csv", "hard.csv":
        with pytest.raises(SentilabError, match="would overwrite"):
            refuse_overwrite(tmp_path / name, source)
    with pytest.raises(SentilabError, match="lies inside"):
        refuse_overwrite(tmp_path / "pos" / "new.csv", source, tmp_path)
    refuse_overwrite(tmp_path / "new.csv", source)


def passed(source, target):
    with open_table(source, lines=True) as table, open_writer(target, table.columns) as writer:
        for batch in table.batches():
            writer.write({name: batch[name] for name in table.columns}, batch.schema.metadata)
    return target


@pytest.fixture
def awkward(tmp_path):
    columns = {
        "map": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int32())),
        "price": [Decimal("1.10")],
        "when": pa.array([1_700_000_000_123_456_789], pa.timestamp("ns")),
        "id": pa.array([2**64 - 1], pa.uint64()),
        "never": pa.array([3_000_000], pa.date32()),
        "small": pa.array([0.1], pa.float32()),
        "kind": pa.array(["a"]).dictionary_encode(),
        "lag": pa.array([1], pa.duration("ns")),
        "json": pa.array(["[1]"], pa.json_()),
        "time": pa.array([1], pa.time64("ns")),
    }
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    return tmp_path / "in.parquet"


def test_parquet_columns_keep_their_types(awkward, tmp_path):
    assert pq.read_table(passed(awkward, tmp_path / "out.parquet")).equals(pq.read_table(awkward))


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".xlsx"])
def test_no_digit_is_lost_in_other_formats(awkward, tmp_path, suffix):
    text = passed(passed(awkward, tmp_path / f"a{suffix}"), tmp_path / "b.csv").read_text()
    assert ",2023-11-14 22:13:20.123456789,18446744073709551615,10183-09-21,0.1,a," in text
    assert '"{""a"": 1}",1.1' in text


def test_times_and_durations_stay_so_in_a_workbook(tmp_path):
    cells = {"text": ["a"], "at": [datetime.time(9, 30)], "took": [datetime.timedelta(hours=30)]}
    copy = passed(write(tmp_path / "a.xlsx", cells), tmp_path / "b.xlsx")
    assert list(openpyxl.load_workbook(copy).active.values)[1] == next(
        zip(*cells.values(), strict=True)
    )


def test_a_pandas_index_stays_an_index(tmp_path):
    (frame := pd.DataFrame({"text": ["a", "b"]}, index=["x", "y"])).to_parquet(tmp_path / "a")
    assert pd.read_parquet(passed(tmp_path / "a", tmp_path / "b.parquet")).equals(frame)


def test_json_comes_out_as_it_went_in(tmp_path):
    (source := tmp_path / "a.jsonl").write_text(
        '{"text":"2020-01-02","x":NaN,"n":1,"id":123456789012345678901234567890,"o":{"a":1}}\n'
        '{"text":"2020-01-03","x":1.0,"n":2.5,"id":1,"o":{"b":[null]}}\n'
    )
    assert passed(source, tmp_path / "b.jsonl").read_text() == source.read_text()


def test_the_apostrophe_before_a_formula_does_not_stay(tmp_path):
    scored = write(tmp_path / "a.csv", {"text": ["-A1", "'tis"], "p_positive": [0.5, 0.5]})
    assert passed(scored, tmp_path / "b.csv").read_text() == scored.read_text()
    assert pq.read_table(passed(scored, tmp_path / "c.parquet"))["text"].to_pylist() == [
        "-A1",
        "'tis",
    ]
