"""Tables as Markdown and as LaTeX, with every cell kept as plain text."""

import re

from sentilab.report.tables.table import Groups, Table

ROWS_ON_A_PAGE = 40
ALIGNMENT = {"number": "r", "name": "l", "prose": r"p{0.25\linewidth}"}
LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    # Braces stop ligatures, and stop a row's first character being read as an option of `\\`.
    **{character: "{" + character + "}" for character in "[]*"},
    **{character: character + "{}" for character in "-`'"},
    **{character: f"${character}$" for character in "<>|"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "–": "--",
    "χ": r"$\chi$",
    "²": "$^2$",
}
BEYOND_PDFLATEX = re.compile("[^ -~À-ÏÑ-Ýß-ïñ-ýÿ‘’“”]")


def markdown(table: Table, groups: Groups, note: str) -> str:
    rows = [[_markdown(column.header) for column in table.columns]]
    rows.append(["--:" if column.kind == "number" else ":--" for column in table.columns])
    for heading, cells in groups:
        rows.append([f"**{_markdown(heading.strip())}**"] + [""] * (len(table.columns) - 1))
        rows += [list(map(_markdown, row)) for row in cells]
    body = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"**{_markdown(table.title)}.** {_markdown(note)}\n\n{body}"


def _markdown(text: str) -> str:
    # Without its opening bracket's partner "(" or ":", a bracket is no link, so intervals stay.
    return re.sub(r"[\\`*_<>|&~$]|(?<=\])[(\[]|:(?=//)|(?<=www)\.|@", r"\\\g<0>", text)


def latex(table: Table, groups: Groups, note: str) -> str:
    """A float, or a `longtable` if it would not fit a page. Both need `booktabs`."""
    alignment = "@{}" + "".join(ALIGNMENT[column.kind] for column in table.columns) + "@{}"
    caption = rf"\caption{{{_latex(table.title)}. {_latex(note)}}}\label{{tab:{table.name}}}"
    head = [r"\toprule", _latex_row([column.header for column in table.columns])]
    body = []
    for heading, rows in groups:
        span = rf"\multicolumn{{{len(table.columns)}}}{{@{{}}l}}{{\textit{{{_latex(heading)}}}}}"
        body += [r"\midrule", span + r" \\*", *map(_latex_row, rows)]
    body.append(r"\bottomrule")
    compact = r"\scriptsize\setlength{\tabcolsep}{3pt}"
    if len(body) > ROWS_ON_A_PAGE:
        start = [r"% Needs \usepackage{booktabs,longtable}", r"\begingroup" + compact]
        start += [rf"\begin{{longtable}}{{{alignment}}}", caption + r" \\"]
        start += [*head, r"\endfirsthead", *head, r"\midrule\endhead"]
        end = r"\end{longtable}\endgroup"
    else:
        start = [r"% Needs \usepackage{booktabs}", r"\begin{table}\centering" + compact, caption]
        start += [rf"\begin{{tabular}}{{{alignment}}}", *head]
        end = r"\end{tabular}\end{table}"
    return "\n".join([*start, *body, end]) + "\n"


def _latex_row(cells: list[str]) -> str:
    return " & ".join(map(_latex, cells)) + r" \\"


def _latex(text: str) -> str:
    return "".join(LATEX.get(character) or _any_script(character) for character in text)


def _any_script(character: str) -> str:
    """XeLaTeX and LuaLaTeX get the character; pdfLaTeX, which would stop at it, its code point."""
    if BEYOND_PDFLATEX.match(character):
        return rf"\ifdefined\Umathchar {character}\else{{[U+{ord(character):04X}]}}\fi{{}}"
    return character
