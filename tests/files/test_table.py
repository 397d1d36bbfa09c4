import bz2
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
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from sentilab.errors import SentilabError
from sentilab.files import delimited, header, records, streams
from sentilab.files.cells import to_cells
from sentilab.files.reviews import ReviewFile
from sentilab.files.table import MAX_CHARACTERS, open_table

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
        "text": ["None", "N/A", "a\0b\x85c", None],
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
        json.dumps(ROWS) + "\n",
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
    ids=range(10),
)
def test_typed_formats_are_known_by_content(read, content):
    assert repr(read(content, "export")) == repr(COLUMNS)


@pytest.mark.parametrize("kept", [0, header.KEPT])
def test_late_keys_and_many_batches(read, monkeypatch, kept):
    monkeypatch.setattr(header, "KEPT", kept)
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
assert not {"pandas", "pyarrow.dataset", "numba"} & set(sys.modules)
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
        ("text,stars" + ",c" * 200_000 + "\nFine,5\n", "limit of 20,000 columns"),
        (json.dumps([{f"key {n}": n} for n in range(20_001)]), "limit of 20,000 columns"),
    ],
    ids=range(14),
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(SentilabError, match=f"reviews.csv: .*{cause}"):
        read(content)


@pytest.mark.parametrize("form", ["text,stars\n%s,5", '{"text": "%s"}', "%s"])
def test_the_longest_review(read, form):
    longest = "x" * MAX_CHARACTERS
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


@pytest.mark.parametrize("others", [[None], [2.5, "soon", 0]])
def test_dates_in_a_workbook(read, others):
    days = [datetime.date(2020, 2, 29), *others]
    found = read(workbook(A=[["text", "day"], *(["Fine", day] for day in days)]))["day"]
    assert found == days


TEXTS = st.lists(st.text(st.sampled_from(' ,;|\t"\r\n5aé’') | st.characters(codec="utf-8")))


@settings(max_examples=120)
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
        found = [row for each in batches for row in zip(*map(to_cells, each.columns), strict=True)]
        assert found == [tuple(row.values()) for row in rows]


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


@settings(max_examples=250)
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
        assert str(error).count("\n") < 3


@pytest.mark.parametrize(
    ("content", "columns", "rows", "said"),
    [
        ("id,area,kind,comment\n1,Price,Praise,Cheap\n2,Product,Feedback,Broke\n", "id", 2, ""),
        ("area,kind,comment\nPrice,Praise,Cheap\nProduct,Feedback,Review\n", "area", 2, ""),
        ("Adore it,web\nThe lid leaks badly,shop\n", "column 1", 2, "No row looks like a header"),
        (
            "Guest says,Came by\n" + "".join(f"Nice {n},web\n" for n in range(9)),
            "Guest says",
            9,
            "",
        ),
        ("No.,Review\n1,Bright\n2,Dim\n", "No.", 2, ""),
        ("Feedback,no\nBright,yes\nDim,no\n", "column 1", 3, "No row looks like a header"),
        ("Product,Lamp\nBy,Ann\ntext,stars\nBright,5\n", "text", 1, "above the header: 2"),
        ("\ufefftext,stars\nBright,5\n" * 2, "text", 2, "repeat the header, skipped: 1"),
        ('\ufeff"text","stars"\n"Bright",5\n' * 2, "text", 2, "repeat the header, skipped: 1"),
        ('Q1,Q2\nRate us,Why?\n"{""ImportId"":""a""}",b\n9,It is bright\n', "Q1", 1, "skipped: 2"),
        ("EndDate,Q2\nEnd Date,Why?\n2024-05-06,It is bright\n", "EndDate", 1, "skipped: 1"),
        ("Id,Rate us,Why?\n,Response,Open-Ended Response\n7,Good,Bright\n", "Id", 1, "skipped: 1"),
    ],
)
def test_the_header_is_found_and_what_is_skipped_is_said(tmp_path, content, columns, rows, said):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    with open_table(tmp_path / "a.csv", lines=True) as table:
        assert (table.columns[0], sum(map(len, table.batches()))) == (columns, rows)
    assert [said in note for note in table.notes] == [True] * bool(said)


def test_two_quotes_merge_no_rows_without_labels(read):
    content = 'id\ttext\nr1\t"Top marks\nr2\tleaks\nr3\tonly 9"\n'
    assert read(content)["text"] == ['"Top marks', "leaks", 'only 9"']


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('stars,text\n5,"Lovely\nYes, again"\n1,Dim\n', ["Lovely\nYes, again", "Dim"]),
        ('text,stars\n"Sizes 1, 2\nfit",4\n', ["Sizes 1, 2\nfit"]),
        ('text\n"Good, ok"\n"Two\nlines"\na 9" pan\n', ["Good, ok", "Two\nlines", 'a 9" pan']),
        ("text,stars\nGood\0,5\nBad,1\n", ["Good\0", "Bad"]),
    ],
)
def test_sound_files_that_resemble_damaged_ones(read, content, texts):
    assert read(content)["text"] == texts


def test_a_table_without_header_or_labels_is_still_a_table(read):
    assert read("Adore it,web\nThe lid leaks badly,shop\n")["column 2"] == ["web", "shop"]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "blocks", lambda stream, size=50: streams.blocks(stream, size))
    monkeypatch.setattr(delimited, "CHUNK", 50)


def test_the_first_bare_quote_may_come_late(read, small_blocks):
    texts = ['"Fine"'] * 50 + ['"Top marks', "leaks"]
    assert read("text\tstars\n" + "".join(f"{text}\t5\n" for text in texts))["text"] == texts


@given(st.lists(st.tuples(st.text('a,"\n\r', max_size=30), st.booleans()), max_size=20))
def test_short_rows_anywhere_lose_no_row(read, small_blocks, rows):
    content = io.StringIO()
    cells = [["x" + text] if short else ["x" + text, "b"] for text, short in rows]
    csv.writer(content).writerows([["text", "product"], ["a", "b"], *cells])
    assert read(content.getvalue())["text"] == ["a", *(row[0] for row in cells)]


def test_a_late_fault_is_reported_by_its_line(read, small_blocks):
    with pytest.raises(SentilabError, match="line 1203 has a stray quote"):
        read("April\ntext,stars\n" + '"Two\nlines",1\n' * 600 + '"A 9" pan",5\n')


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Очень хороший чайник и всем его советую", "cp1251"),
        ("Świetny czajnik i bardzo dobra jakość", "cp1250"),
        ("とても良い商品でした。また買います", "cp932"),
        ("Très bon café et un service agréable", "mac_roman"),
        ("Bright", "utf-16-le"),
    ],
)
def test_other_encodings_are_read_and_named(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_text(f"text,stars\n{text},5\n{text},4\n", encoding=encoding)
    for named in None, encoding:
        with open_table(tmp_path / "a.csv", encoding=named) as table:
            assert table.head["text"].to_pylist() == [text, text]
            assert "Read as" in table.notes[0]


def test_a_damaged_byte_garbles_nothing_else(read):
    content = "text\nIt’s dim\nIt’s dear\nIt’s".encode()[:-2]
    with pytest.raises(SentilabError, match=r"line 4 is not valid UTF-8\. Pass --encoding UTF-8"):
        read(content)
    assert read(content, encoding="UTF-8")["text"] == ["It’s dim", "It’s dear", "It\ufffd"]
    with pytest.raises(SentilabError, match="no encoding is called 'rot13'"):
        read(content, encoding="rot13")


@pytest.mark.parametrize("line", ["{1} {0}", "{0}@{1}"])
def test_lines_with_a_label_at_one_end(read, line):
    content = "\n".join([line.format("Sturdy, too", "positive"), line.format("No", "negative")])
    assert read(content, "a.txt") == {
        "label": ["positive", "negative"],
        "text": ["Sturdy, too", "No"],
    }


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('<?xml version="1.0"?>\n<a/>'.encode("utf-16"), "XML"),
        ("<reviews>\n<review>Fine</review>", "XML"),
        ("<table><tr><td>Fine", "HTML"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("-- dump\nCREATE TABLE reviews (a);\n", "SQL"),
        ("{'text': 'Fine'}\n", "not JSON"),
        (b"\xff\xff\xff\xff\x78\0\0\0", "Arrow"),
        (bz2.compress(CLEAN.encode()), "bzip2. Unpack it"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    ],
)
def test_other_formats_are_named(read, content, kind):
    with pytest.raises(SentilabError, match=kind):
        read(content, lines=True)


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_a_zip_of_one_table(read):
    assert read(zipped(**{"d/a.csv": CLEAN, "__MACOSX/d/._a.csv": "x", "README": "x"})) == EXPECTED
    with pytest.raises(SentilabError, match="'a', 'b', not of one table"):
        read(zipped(a=CLEAN, b=CLEAN))


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    body = (
        f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
    )
    root = "office:document-content"
    content = f"<{root} {names}><office:body>{body}</office:body></{root}>"
    members = {"content.xml": content, "META-INF/manifest.xml": "<manifest/>"}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **members)


def ods_row(text, repeats=1):
    cell = (
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    )
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cell}</table:table-row>'


@pytest.mark.parametrize("span", [2, 3])  # pandas writes spans that reach into the next
def test_merged_cells_of_open_document_sheets(read, span):
    def cell(text, more=""):
        start = f'table:table-cell office:value-type="string" {more}'
        return f"<{start}><text:p>{text}</text:p></table:table-cell>"

    merged, covered = f'table:number-rows-spanned="{span}"', "<table:covered-table-cell/>"
    products = [cell("product"), cell("Lamp", merged), covered, cell("Mug", merged), covered]
    rows = (a + cell(b) for a, b in zip(products, ["text", *"abcd"], strict=True))
    found = read(ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows)))
    assert found == {"product": ["Lamp", "Lamp", "Mug", "Mug"], "text": list("abcd")}


def test_open_document_sheets(read):
    assert read(ods(ods_row("text") + ods_row("Bright", 2))) == {"text": ["Bright", "Bright"]}


def test_one_long_text_in_very_many_cells_is_refused_unread(read, monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNPACKED", 2**20)
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 1000)
    for bomb in content.getvalue(), ods(ods_row("x" * 1000, 10_000)):
        with pytest.raises(SentilabError, match="unpacks to over"):
            read(bomb)


def test_merged_cells_count_for_each_row_and_formats_for_nothing(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (
        [],
        [None, "product", "text"],
        [None, "Lamp", "a"],
        [None, None, "b"],
        [None, None, "c"],
    ):
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.active["XFD1048576"].number_format = "0.00"
    book.save(content)
    assert read(content.getvalue()) == {"product": ["Lamp", "Lamp", None], "text": ["a", "b", "c"]}


def test_a_folder_of_parquet_parts(tmp_path):
    pq.write_to_dataset(pa.table(COLUMNS), tmp_path, partition_cols=["stars"])
    (tmp_path / "_SUCCESS").touch()
    assert cells_of(tmp_path) == {"text": ["Dim", "Bright"], "stars": [1, 5]}


def test_json_lines_are_the_same_from_either_parser(read):
    rows = [{"day": "2020-01-02", "text": "a", "n": 1}, {"text": "b", "n": 2, "tags": ["x"]}]
    for more in [], [{"n": "many"}], [{"late": "2020-01-02"}], [None], [{"text": "\udc00"}]:
        content = "\n".join(map(json.dumps, rows + more))
        assert read(content) == read(content, lines=True)


def test_piped_lines_are_given_as_they_come(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(pipe.open, "wb", buffering=0)
        pool.submit(lambda: opening.result().write(b"Bright, too\n"))
        with open_table(pipe, lines=True) as table, opening.result() as sender:
            batches = table.batches()
            assert next(batches)["text"].to_pylist() == ["Bright, too"]
            sender.write("Très dim\n".encode())
            assert next(batches)["text"].to_pylist() == ["Très dim"]
