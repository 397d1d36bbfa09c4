import csv
import shutil
import subprocess

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from report.simulated_runs import HOSTILE

from sentilab.evaluation.wording import printable
from sentilab.report.tables.latex import latex
from sentilab.report.tables.table import MODEL, Table


def test_published_and_measured_stand_side_by_side(papers_run):
    scores = pd.read_csv(papers_run / "evaluate/scores.csv").set_index(["corpus", "model"])
    table = pd.read_csv(papers_run / "tables/avinash-table-6.csv")
    row = table.set_index(["features", "classifier"]).loc["TF-IDF", "SVM, RBF kernel"]
    assert row["corpus"] == "imdb"
    assert row["published"] == 0.6718
    assert row["measured_low"] == scores.loc[("imdb", "tfidf-svm-rbf"), "accuracy_low"]
    assert row["sound"] == scores.loc[("imdb", "tfidf-svm-rbf-sound"), "accuracy"]


def test_no_cell_is_a_formula(own_run):
    cells = [
        cell
        for path in own_run.glob("*/*.csv")
        for row in csv.reader(path.read_text(encoding="utf-8").splitlines(keepends=True))
        for cell in row
    ]
    assert "'" + HOSTILE in cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_markdown_shows_users_text_as_typed(own_run):
    source = (own_run / "tables/audit.md").read_text(encoding="utf-8")
    tokens = MarkdownIt().enable("table").parse(source)
    cells = [[(part.type, part.content) for part in t.children] for t in tokens if t.children]
    assert [("text", printable(HOSTILE))] in cells


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(papers_run, own_run, tmp_path):
    tables = [*papers_run.glob("tables/*.tex"), *own_run.glob("tables/*.tex")]
    body = "\\clearpage\n".join(table.read_text(encoding="utf-8") for table in tables)
    preamble = r"\documentclass{article}\usepackage{booktabs}\textwidth=16cm\begin{document}"
    (tmp_path / "all.tex").write_text(f"{preamble}\n{body}\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Float too large" not in done.stdout
    assert len(tables) > 20


def test_latex_keeps_every_row_of_a_long_table_as_text():
    data = pd.DataFrame({"corpus": "c", "model": [f"[{n}]--50%" for n in range(200)]})
    table = Table("long", "Long", "", data, [MODEL])
    source = latex(table, table.groups(), "")
    rows = [line for line in source.splitlines() if "50" in line]
    assert rows == [rf"{{}}[{n}]-{{}}-50\% \\" for n in range(200)]
    assert source.count(r"\begin{table}") == source.count(r"\textit{c}") > 1


def test_every_synthetic_output_says_so(synthetic_run):
    patterns = ["evaluate/*.csv", "evaluate/*.txt", "figures/*.svg", "report/*.html"]
    for pattern in [*patterns, "tables/*.csv", "tables/*.md", "tables/*.tex"]:
        texts = [path.read_text(encoding="utf-8") for path in synthetic_run.glob(pattern)]
        assert texts
        assert all("synthetic" in text.lower() for text in texts), pattern
