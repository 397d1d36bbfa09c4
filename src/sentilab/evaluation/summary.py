"""The few lines that end a run."""

from sentilab.evaluation import wording
from sentilab.evaluation.advice import advice, advised_corpora
from sentilab.evaluation.papers import AS_PUBLISHED
from sentilab.evaluation.results import MAJORITY, VERDICTS, Results, Row


def summary_text(results: Results, saved: Row | None = None) -> str:
    warning = wording.synthetic(list(results.audits), results.synthetic_corpora())
    lines = [warning] if warning else []
    for corpus in advised_corpora(results):
        lines += _advice(corpus, advice(results, corpus, saved))
    if public := [corpus for corpus, audit in results.audits.items() if not audit["own"]]:
        lines += ["Best accuracy in percent, with its 95% interval:", *_best(results, public)]
    for study, paper in results.papers.items():
        if verdicts := tally(results, study):
            counts = ", ".join(f"{verdict} {count}" for verdict, count in verdicts.items())
            whose = paper["authors"] or f"the study {study}"
            lines.append(f"Verdicts on the claims of {whose}: {counts}")
    if cells := results.rows["published"]:
        reproduced = sum(cell["reproduced"] for cell in cells)
        lines.append(f"Published accuracies reproduced: {reproduced} of {len(cells)}")
    return "".join(wording.printable(line) + "\n" for line in lines)


def tally(results: Results, study: str) -> dict[str, int]:
    """The verdicts on what the authors claimed, as they set it up; nothing if there are none.

    A user's file or a generated one is no test of a published paper.
    """
    apart = results.own_corpora() + results.synthetic_corpora()
    found = [
        row["verdict"]
        for row in results.select("claims", study=study, by_authors=True, settings=AS_PUBLISHED)
        if not (results.papers[study]["citation"] and row["corpus"] in apart)
    ]
    return {verdict: found.count(verdict) for verdict in VERDICTS if found}


def _advice(corpus: str, found: Row) -> list[str]:
    if not found["learned"]:
        return [f"{corpus}: no method is clearly better than guessing."]
    score = found["score"]
    right = f"  Right on {wording.percent(score['accuracy'])}% of unseen reviews"
    if found["majority"]:
        right += f" (always guessing the commonest class: {wording.percent(found['majority'])}%)"
    choice = f"use {score['model']}" if found["savable"] else f"{score['model']} did best"
    lines = [f"{corpus}: {choice}.", f"{right}."]
    if found["complaints"]:
        lines.append(f"  Misses {wording.percent(1 - score['recall_neg'])}% of the complaints.")
    return lines


def _best(results: Results, corpora: list[str]) -> list[str]:
    best = [results.select("ranking", corpus=corpus)[0] for corpus in corpora]
    corpus_width, model_width = (max(len(row[key]) for row in best) for key in ("corpus", "model"))
    lines = []
    for row in best:
        line = f"  {row['corpus']:{corpus_width}}  {row['model']:{model_width}}  "
        beside = [
            f"majority {wording.percent(majority['accuracy'])}"
            for majority in results.select("ranking", corpus=row["corpus"], model=MAJORITY)
        ]
        if row["model"] in results.pretrained_models():
            beside.append("pretrained")
        lines.append(line + wording.score(row) + (f"  ({'; '.join(beside)})" if beside else ""))
    return lines
