"""Tables as LaTeX that needs only booktabs, with every cell kept as plain text."""

import re

from sentilab.report.tables.table import Groups, ReportTable

LINES_ON_A_PAGE, LETTERS_IN_PROSE = 52, 28
ALIGNMENT = {"number": "r", "name": "l", "prose": r"p{0.3\linewidth}"}
ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"${character}$" for character in "<>|"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "–": "--",
    "χ": r"$\chi$",
    "²": "$^2$",
    "κ": r"$\kappa$",
    "†": r"\dag{}",
}
BEYOND_PDFLATEX = re.compile("[^ -~À-ÏÑ-Ýß-ïñ-ýÿ‘’“”]")
# Between two characters that would merge, and before one that would be an option of the last `\\`.
NEEDS_A_BREAK = re.compile(r"(?<=-)(?=-)|(?<=[!?`])(?=`)|(?<=')(?=')|^(?= *[\[*])")


def latex(name: str, table: ReportTable, groups: Groups, note: str) -> str:
    """A float for each page that the table fills."""
    alignment = "@{}" + "".join(ALIGNMENT[column.kind] for column in table.columns) + "@{}"
    caption = rf"\caption{{{_escape(table.title)}. {_escape(note)}}}\label{{tab:{name}}}"
    lines = [r"% Needs \usepackage{booktabs}"]
    for number, page in enumerate(_pages(table, groups)):
        lines += [
            r"\begin{table}[tp]\centering\scriptsize\setlength{\tabcolsep}{3pt}",
            rf"Table~\ref{{tab:{name}}}, continued\par" if number else caption,
            rf"\smallskip\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _row([column.header for column in table.columns]),
        ]
        for heading, rows in page:
            span = rf"\multicolumn{{{len(table.columns)}}}{{@{{}}l}}"
            lines += [r"\midrule", rf"{span}{{\textit{{{_escape(heading)}}}}} \\", *map(_row, rows)]
        lines += [r"\bottomrule", r"\end{tabular}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def _pages(table: ReportTable, groups: Groups) -> list[Groups]:
    """Cut a table where a page is about full. A group that is cut repeats its heading."""
    prose = [place for place, column in enumerate(table.columns) if column.kind == "prose"]
    pages: list[Groups] = [[]]
    filled = 0
    for heading, rows in groups:
        for row in rows:
            height = 1 + sum(len(_escape(row[place])) for place in prose) // LETTERS_IN_PROSE
            if filled and filled + height > LINES_ON_A_PAGE:
                pages.append([])
                filled = 0
            if row is rows[0] or not filled:
                pages[-1].append((heading, []))
                filled += 2
            pages[-1][-1][1].append(row)
            filled += height
    return pages


def _row(cells: list[str]) -> str:
    return " & ".join(map(_escape, cells)) + r" \\"


def _escape(text: str) -> str:
    return "{}".join("".join(map(_character, part)) for part in NEEDS_A_BREAK.split(text))


def _character(character: str) -> str:
    if character in ESCAPES or not BEYOND_PDFLATEX.match(character):
        return ESCAPES.get(character, character)
    # XeLaTeX and LuaLaTeX get the character; pdfLaTeX, which would stop at it, its code point.
    return rf"\ifdefined\Umathchar {character}\else{{[U+{ord(character):04X}]}}\fi{{}}"
