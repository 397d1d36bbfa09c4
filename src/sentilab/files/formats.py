"""Which reader a file needs. Its content tells; its name only settles what that leaves open."""

import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO

from sentilab.errors import SentilabError
from sentilab.files.containers import read_folder, read_parquet
from sentilab.files.delimited import read_delimited, read_lines
from sentilab.files.header import Contents, Header
from sentilab.files.records import read_json
from sentilab.files.streams import CHUNK, arrivals, as_utf8, chunks, spooled, unpacked

JSON_START = rb'\s*(\[\s*)?\{\s*("[^\n]*"\s*:|\}\s*[\n,])|\s*\[\s*"[^"\n]*"\s*(,|\]\s*$)'
FOREIGN = {
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "an archive. Unpack it",
    rb"(?s:.{257})ustar(\0|  \0)": "a tar archive. Unpack it",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the data with `git lfs pull`",
    rb"\$FL[23]@|<stata_dta>|RD[XA]\d\n|X\n\0\0": "an SPSS, Stata or R file",
    rb"(?i)\s*<(!doctype html|html|table|head|meta)\b": "an HTML page",
    rb"\s*<\?xml|\s*<[\w:]{3,}( [^<>]*)?>\s*<[\w:]{3,}[ >]": "XML",
    rb"%PDF-|\{\\rtf": "a PDF or RTF document",
    rb"SQLite format|(\s*(--|/\*).*\n)*\s*(CREATE TABLE|DROP TABLE|INSERT INTO) ": "SQL",
    rb"ARROW1|FEA1|\xff\xff\xff\xff": "an Arrow or Feather file",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"(?i)(\s*%.*\n)*\s*@relation ": "an ARFF file",
    rb"\s*\[?\{u?'\w+': ": "Python's print of records, which is not JSON",
    rb"(---\s*\n)?(\w+:\s*\n)? *- \w+: .*\n +\w+: ": "YAML",
    rb"\|.*\|\s*\n\|[ :|]*-[ :|-]*\|": "a Markdown table",
}


@dataclass
class Opener:
    lines: bool
    encoding: str | None
    named: Sequence[str]
    notes: list[str]
    stack: ExitStack

    def read(self, path: Path) -> Contents:
        if path.is_dir():
            return read_folder(path, self.encoding, self.notes)
        file = sys.stdin.buffer if str(path) == "-" else self.stack.enter_context(path.open("rb"))
        if not file.seekable():
            parts = arrivals(file.fileno())
            first = next(parts, b"")
            if self.lines and not self.named and _is_prose(first):
                texts = map(self._decoded, map(BytesIO, chain([first], parts)))
                return Header(["text"]), (batch for text in texts for batch in read_lines(text)[1])
            file = spooled(chain([first], parts), self.stack)
        elif file.tell():  # standard input, of which another program has read some
            file = spooled(iter(partial(file.read, CHUNK), b""), self.stack)
        stream, name = unpacked(file, path.name.lower(), self.stack)
        start = _start(stream)
        if start.startswith(b"PAR1\x15") or name.endswith(".parquet"):
            return read_parquet(stream)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from sentilab.files.workbooks import read_workbook

            return read_workbook(stream, self.named)
        start = _start(stream := self._decoded(stream))
        is_json = name.endswith((".json", ".jsonl", ".ndjson"))
        if re.match(JSON_START, start) or (is_json and re.search(rb'(?m)^\s{0,99}[\[{"]', start)):
            return read_json(stream, exact=self.lines)
        return read_delimited(stream, self.named, self.lines, name.endswith((".csv", ".tsv")))

    def _decoded(self, stream: IO[bytes]) -> IO[bytes]:
        return as_utf8(stream, self.encoding, self.notes, self.stack)


def _is_prose(start: bytes) -> bool:
    """Whether a pipe's first lines are plainly bare reviews, which need not wait for the rest."""
    text = start.decode("utf-8-sig", "replace")
    if "\0" in text or "\ufffd" in text or re.match(r"\s*(\Z|[\[{<%]|.*(\t|[,;|]\S))", text):
        return False
    header, _ = read_delimited(BytesIO(start), (), lines=True, is_csv=False)
    return bool(_start(BytesIO(start))) and header == Header(["text"])


def _start(stream: IO[bytes]) -> bytes:
    """The first bytes, unless they show a format that cannot be read."""
    start = next(chunks(stream, 20_000), b"").removeprefix(b"\xef\xbb\xbf")
    for magic, kind in FOREIGN.items():
        if re.match(magic, start[:2000]):
            raise SentilabError(f"it is {kind}" + ("" if ". " in kind else ". Export it as CSV"))
    return start
