"""Tables as Markdown, with every cell kept as plain text."""

import re

from sentilab.report.tables.table import Groups, ReportTable


def markdown(table: ReportTable, groups: Groups, note: str) -> str:
    rows = [[_escape(column.header) for column in table.columns]]
    rows.append(["--:" if column.kind == "number" else ":--" for column in table.columns])
    for heading, cells in groups:
        rows.append([f"**{_escape(heading.strip())}**"] + [""] * (len(table.columns) - 1))
        rows += [list(map(_escape, row)) for row in cells]
    body = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"**{_escape(table.title)}.** {_escape(note)}\n\n{body}"


def _escape(text: str) -> str:
    # Brackets make a link only with what follows them, so those of intervals can stay bare.
    return re.sub(r"[\\`*_<>|&~$]|(?<=\])[(\[]|:(?=//)|(?<=www)\.|@", r"\\\g<0>", text)
