import csv
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from report import simulated_runs as simulated
from report.simulated_runs import HOSTILE

from sentilab.evaluation.wording import printable
from sentilab.report.contents import table_names
from sentilab.report.tables.latex import latex
from sentilab.report.tables.table import MODEL, ReportTable
from sentilab.report.tables.write import TABLES


def test_published_and_measured_stand_side_by_side(papers_run):
    scores = pd.read_csv(papers_run / "scores.csv").set_index(["corpus", "model"])
    table = pd.read_csv(papers_run / "tables/avinash-table-6.csv")
    row = table.set_index(["features", "classifier"]).loc["TF-IDF", "SVM, RBF kernel"]
    assert row["corpus"] == "imdb"
    assert row["published"] == 0.6718
    assert row["measured_low"] == scores.loc[("imdb", "tfidf-svm-rbf"), "accuracy_low"]
    assert row["sound"] == scores.loc[("imdb", "tfidf-svm-rbf-sound"), "accuracy"]


def test_no_cell_is_a_formula(own_run):
    cells = [
        cell
        for path in own_run.rglob("*.csv")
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
    table = ReportTable("Long", "", data, [MODEL])
    source = latex("long", table, table.groups(), "")
    rows = [line for line in source.splitlines() if "50" in line]
    assert rows == [rf"{{}}[{n}]-{{}}-50\% \\" for n in range(200)]
    assert source.count(r"\begin{table}") == source.count(r"\textit{c}") > 1


def test_every_synthetic_output_says_so(synthetic_run):
    empty = {path.stem for path in synthetic_run.rglob("*.csv") if pd.read_csv(path).empty}
    for pattern in ("*.csv", "*.txt", "*.svg", "*.html", "*.md", "*.tex"):
        paths = [path for path in synthetic_run.rglob(pattern) if path.stem not in empty]
        assert paths
        for path in paths:
            assert "synthetic" in path.read_text(encoding="utf-8").lower(), path


def test_a_scheme_that_never_keeps_the_full_f1_is_given_no_number(papers_run):
    fewest = pd.read_csv(papers_run / "tables/fewest-features.csv").set_index("scheme")["features"]
    assert fewest["all"] == 90_000
    assert pd.isna(fewest["bi-normal"])


def test_a_table_without_rows_says_why(synthetic_run):
    assert (
        "No model chooses among settings." in (synthetic_run / "tables/validation.md").read_text()
    )


def test_a_generated_corpus_does_not_mark_the_real_ones(tmp_path):
    corpora = {
        "sample": simulated.Corpus({"ngrams": simulated.BOTH}, 100, synthetic=True),
        "imdb": simulated.Corpus({"features": simulated.BOTH}, 100),
    }
    tables = simulated.run(tmp_path, corpora, draw=False) / "tables"
    assert "synthetic" not in (tables / "avinash-table-4.md").read_text().lower()
    assert "the reviews of sample are generated" in (tables / "ranking.md").read_text()


def test_pretrained_rows_are_marked_wherever_they_stand(papers_run):
    for name in ("ranking", "scales", "accuracy-by-labels", "training"):
        text = (papers_run / f"tables/{name}.md").read_text(encoding="utf-8")
        assert "may have met public corpora" in text
        assert text.count("hybrid") == text.count("hybrid†") > 0
        rows = pd.read_csv(papers_run / f"tables/{name}.csv")
        assert list(rows["pretrained"]) == list(rows["model"] == "hybrid")
    assert "†" not in (papers_run / "tables/verdicts.md").read_text(encoding="utf-8")


def test_a_phrase_of_one_review_is_published_nowhere(own_run):
    assert "555 0199" in set(pd.read_parquet(own_run / "top-ngrams0")["ngram"])
    published = [own_run / "report.html", *own_run.glob("tables/*"), *own_run.glob("figures/*")]
    assert not [path for path in published if b"555 0199" in path.read_bytes()]


def test_the_papers_get_every_table():
    assert set(table_names(simulated.outline(simulated.papers()))) == set(TABLES)


def test_planning_imports_no_numerical_library():
    code = "import sys, sentilab.report.contents, sentilab.evaluation.papers; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pandas", "scipy", "matplotlib"}.isdisjoint(modules)
