import csv
import datetime
import gzip
import io
import json
import os
import subprocess
import sys
import threading
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentilab.errors import SentilabError
from sentilab.files import records, streams
from sentilab.files.cells import to_cells
from sentilab.files.reviews import ReviewFile
from sentilab.files.table import open_table

CLEAN = 'text,stars\n"Crème, très fine",5\n"Two\nlines",1\n'
EXPECTED = {"text": ["Crème, très fine", "Two\nlines"], "stars": ["5", "1"]}
ROWS = [{"text": "Bright", "stars": 5}, {"text": "Dim", "stars": 1}]
COLUMNS = {"text": ["Bright", "Dim"], "stars": [5, 1]}


def cells_of(path, **options):
    with open_table(path, **options) as table:
        batches = list(table.batches())
        return {
            name: [cell for each in batches for cell in to_cells(each[name])]
            for name in table.columns
        }


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a {folder}'s name")

    def read(content, name="reviews.csv", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cells_of(folder / name, **options)

    return read


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def parquet(columns):
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content)
    return content.getvalue()


@pytest.mark.parametrize("options", [{}, {"lines": True}, {"lines": True, "name": "piped"}])
@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        gzip.compress(CLEAN.encode()),
        CLEAN.rstrip(),
        CLEAN + CLEAN.splitlines()[0],
        "Lamps, April\n\n" + CLEAN,
        "Reviews,\n,\n" + CLEAN + ",\n \n",
        'text,stars\r"Crème, très fine",5\r"Two\nlines",1\r',
        'text\tstars\r\nCrème, très fine\t5\r\n"Two\nlines"\t1\r\n',
        'text|stars|\nCrème, très fine|5|\n"Two\nlines"|1||\n',
        'sep=;\ntext;stars\nCrème, très fine;5\n"Two\nlines";1\n',
    ],
)
def test_ways_of_saving_give_the_same_table(read, content, options):
    assert read(content, **options) == EXPECTED


def test_cells_stay_as_typed(read):
    assert read("id,text\n007,None\n1e3,N/A\n2,a\0b\x85c\n3\n") == {
        "id": ["007", "1e3", "2", "3"],
        "text": ["None", "N/A", "a\0b\x85c", ""],
    }


def test_blank_and_repeated_names_keep_their_columns(read):
    assert list(read(",text,note,note\n0,Fine,a,b\n")) == ["column 1", "text", "note", "note (2)"]


def test_a_file_without_a_header_keeps_its_first_row(read):
    assert read("Warm, soft.\t1\nItchy\t0\n", "a.txt") == {
        "column 1": ["Warm, soft.", "Itchy"],
        "column 2": ["1", "0"],
    }


@pytest.mark.parametrize("last", ['a 9" pan', 'only 9"'])
def test_stray_quotes_never_merge_rows(read, last):
    content = f'text\tlabel\n"Top marks\t1\nleaks\t0\n{last}\t1\n'
    assert read(content)["text"] == ['"Top marks', "leaks", last]
    with pytest.raises(SentilabError, match="line 2 has a stray quote"):
        read(content.replace("\t", ","))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("shift", range(-2, 2))
def test_the_first_accent_may_come_late(read, encoding, shift):
    long = "x" * (2 * streams.CHUNK - len("text,stars\n") + shift - 8) + " the café’s crème"
    assert read(f"text,stars\n{long},5\n".encode(encoding))["text"] == [long]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "reviews",
    [
        ["Nice, really"],
        ["Good, cheap", "Bad, dear"],
        ["[Update] it broke", "{sigh}"],
        ['"Best" they said; no', "One, two, three", "5, 4 or 3 stars?"],
    ],
)
def test_one_review_a_line(read, reviews, name):
    assert read("\n".join(reviews), name, lines=True) == {"text": reviews}


def test_one_column_keeps_bare_commas(read):
    assert read("Review\nSmall, light\nOk\n", lines=True) == {"Review": ["Small, light", "Ok"]}


def test_fasttext(read):
    assert read("__label__2 Sturdy, too\n\n__label__1 Flimsy\n", "a.txt") == {
        "label": ["2", "1"],
        "text": ["Sturdy, too", "Flimsy"],
    }


@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS, indent=2).encode("utf-16"),
        gzip.compress(json.dumps(ROWS).encode()),
        json.dumps({"count": 2, "reviews": ROWS}),
        json.dumps(COLUMNS),
        json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
        json.dumps({"columns": ["text", "stars"], "data": [["Bright", 5], ["Dim", 1]]}),
        parquet(COLUMNS),
        workbook(
            Cover=[["Reviews"], ["Made by", "the shop"]],
            Data=[["April"], [], ["text", "stars"], ["Bright", 5], [], ["Dim", 1.0]],
        ),
    ],
    ids=range(9),
)
def test_typed_formats_are_known_by_content(read, content):
    assert repr(read(content, "export")) == repr(COLUMNS)


@pytest.mark.parametrize("kept", [0, records.KEPT])
def test_late_keys_and_many_batches(read, monkeypatch, kept):
    monkeypatch.setattr(records, "KEPT", kept)
    found = read('{"text": "a"}\n' * 50_001 + '{"id": 123456789012345678901234567890}', "a.json")
    assert found["text"] == ["a"] * 50_001 + [None]
    assert found["id"] == [None] * 50_001 + [123456789012345678901234567890]


def test_half_an_emoji(read):
    assert read(r'{"text": "\ud83d \ud83d\ude00"}', "a.jsonl") == {"text": ["\ufffd 😀"]}


def test_folders(tmp_path):
    for name, text in {"Pos/1.txt": "Déjà aimé", "neg/2.txt": "No", "neg/.junk": "x"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="cp1252")
    (tmp_path / "unsup").mkdir()
    found = cells_of(tmp_path)
    assert (found["text"], found["label"]) == (["Déjà aimé", "No"], ["pos", "neg"])


def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[parquet(COLUMNS)], daemon=True).start()
    assert cells_of(pipe) == COLUMNS


def test_standard_input_needs_no_heavy_library():
    script = """
import sys
from sentilab.files import columns, table, writers
with table.open_table("-", lines=True) as read, writers.open_writer(None, read.columns) as out:
    out.write({name: read.head[name] for name in read.columns})
assert not {"pandas", "chardet", "numba"} & set(sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], input=CLEAN.encode(), capture_output=True)
    assert (run.returncode, run.stdout.decode()) == (0, CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no reviews"),
        ("text,stars\n", "no reviews"),
        ("text,stars\nFine,5\nSmall, light,4\n", "line 3 .* 3 cells for 2 columns"),
        (CLEAN[:-6], "cut short"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (json.dumps(ROWS)[:-1], "cut short"),
        ('{"text": "a"}\n{"text": oops}\n', "line 2 is not valid JSON"),
        (parquet(COLUMNS)[:-9], "cut short"),
        (workbook(A=[["text"], ["a"]])[:-30], "cut short"),
        (workbook(A=[["text"], ["a"]], B=[["text"], ["b"]]), "sheets 'A', 'B'"),
        ('{"text": ' + "[" * 101 + "]" * 101 + "}", "nested deeper"),
        ('{"text": ' + "[" * 100_000, "nested deeper"),
    ],
    ids=range(12),
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(SentilabError, match=f"reviews.csv: .*{cause}"):
        read(content)


@pytest.mark.parametrize("form", ["text,stars\n%s,5", '{"text": "%s"}', "%s"])
def test_the_longest_review(read, form):
    longest = "x" * streams.MAX_CHARACTERS
    assert read(form % longest, "a.txt")["text"] == [longest]
    with pytest.raises(SentilabError, match="longer than the limit"):
        read(form % (longest + "x"), "a.txt")


def test_bombs(read, monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNPACKED", 2**20)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", " " * 2**22)
    repeated = parquet({"text": ["x" * 1000] * 5000})
    for bomb in gzip.compress(b"a,1\n" * 2**20), archive.getvalue(), repeated:
        with pytest.raises(SentilabError, match="unpacks to over"):
            read(bomb)


def test_a_stray_cell_far_from_the_table(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(content)
    with pytest.raises(SentilabError, match="stray cells"):
        read(content.getvalue())


def test_dates_in_a_workbook(read):
    day = datetime.date(2020, 2, 29)
    assert read(workbook(A=[["text", "day"], ["Fine", day]]))["day"] == [day]


TEXTS = st.lists(st.text(st.sampled_from(' ,;|\t"\r\n5aé’') | st.characters(codec="utf-8")))


@settings(max_examples=200)
@given(TEXTS, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_reads_what_the_csv_module_writes(read, texts, separator, encoding):
    content = io.StringIO()
    rows = [["stars", "text"], ["1", "a"], *(["five", text] for text in texts)]
    csv.writer(content, delimiter=separator).writerows(rows)
    assert read(content.getvalue().encode(encoding))["text"] == ["a", *texts]


@given(TEXTS, st.integers(1, 40), st.booleans())
def test_json_is_the_same_wherever_blocks_end(texts, size, escaped):
    rows = [{"text": text, "n": -1.5e-7, "ok": True} for text in texts]
    content = json.dumps(rows, ensure_ascii=escaped)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "chunks", lambda stream: streams.chunks(stream, size))
        _, batches = records.read_json(io.BytesIO(content.encode()), exact=True)
        assert [row for batch in batches for row in batch.to_pylist()] == rows


SEEDS = [
    CLEAN.encode(),
    CLEAN.encode("utf-16"),
    b"sep=;\ntext;stars\na;1\n",
    b"__label__1 a\n",
    gzip.compress(CLEAN.encode(), mtime=0),
    json.dumps({"reviews": ROWS}).encode(),
    json.dumps(COLUMNS).encode(),
    parquet(COLUMNS),
    workbook(A=[["text", "stars"], ["a", 1]]),
]
PIECES = st.binary(max_size=3) | st.sampled_from([bytes([byte]) for byte in b'"\n\r,\t[]{}:\0'])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), PIECES), max_size=4)


@settings(max_examples=500)
@given(st.sampled_from(range(len(SEEDS))), EDITS)
def test_a_damaged_file_gives_a_result_or_a_message(tmp_path, seed, edits):
    content = bytearray(SEEDS[seed])
    for share, cut, piece in edits:
        place = int(share * len(content))
        content[place : place + cut] = piece
    (path := tmp_path / "damaged").write_bytes(content)
    try:
        rows = len(next(iter(cells_of(path).values())))
        assert sum(ReviewFile(path).account().counts.values()) == rows
        assert cells_of(path, lines=True)
    except SentilabError as error:
        assert str(path) in str(error)
        assert str(error).count("\n") < 2
