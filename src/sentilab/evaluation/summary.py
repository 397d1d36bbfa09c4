"""The few lines that end a run."""

from sentilab.evaluation import wording
from sentilab.evaluation.results import ALL_CORPORA, MAJORITY, VERDICTS, Results


def summary(results: Results, synthetic: bool) -> str:
    lines = [wording.SYNTHETIC] if synthetic else []
    lines += ["Best accuracy in percent, with its 95% interval:", *_best_models(results)]
    for study, paper in results.papers.items():
        if verdicts := tally(results, study):
            counts = ", ".join(f"{verdict} {count}" for verdict, count in verdicts.items())
            lines.append(f"Verdicts on {paper['authors']}: {counts}")
    if cells := results.rows["published"]:
        reproduced = sum(cell["reproduced"] for cell in cells)
        lines.append(f"Published accuracies reproduced: {reproduced} of {len(cells)}")
    return "".join(wording.printable(line) + "\n" for line in lines)


def tally(results: Results, study: str) -> dict[str, int]:
    """How often each verdict was reached on a single corpus; nothing if no claim was judged."""
    claims = results.select("claims", study=study)
    found = [row["verdict"] for row in claims if row["corpus"] != ALL_CORPORA]
    return {verdict: found.count(verdict) for verdict in VERDICTS if found}


def _best_models(results: Results) -> list[str]:
    best = [results.select("ranking", corpus=corpus)[0] for corpus in results.audits]
    corpus_width, model_width = (max(len(row[key]) for row in best) for key in ("corpus", "model"))
    lines = []
    for row in best:
        line = f"  {row['corpus']:{corpus_width}}  {row['model']:{model_width}}  "
        line += wording.score(row)
        for majority in results.select("ranking", corpus=row["corpus"], model=MAJORITY):
            line += f"  (majority {wording.percent(majority['accuracy'])})"
        lines.append(line)
    return lines
