"""What the top of the page says."""

from sentilab.evaluation.paired import holm
from sentilab.evaluation.results import ALL_CORPORA, MAJORITY, Results, Row, distinct
from sentilab.evaluation.summary import tally

YARDSTICKS = {
    "tfidf-logreg": "the usual first choice",
    "tfidf-logreg-sound": "the same with every word kept",
    MAJORITY: "always guessing the commoner class",
}


def leader(results: Results, corpus: str) -> Row:
    """A corpus's best model, and its lead over the runner-up and the yardsticks."""
    best, *others = results.select("ranking", corpus=corpus)
    roles = {row["model"]: "the runner-up" for row in others[:1]}
    roles |= {model: role for model, role in YARDSTICKS.items() if model not in roles}
    corrected = holm([row["p_mcnemar"] for row in others])
    rivals = [
        row | {"beaten": bool(row["effect_low"] > 0 and p < results.method["alpha"])}
        for row, p in zip(others, corrected, strict=True)
    ]
    close = [row["model"] for row in rivals if not row["beaten"]]
    return {
        "corpus": corpus,
        "best": best,
        "rivals": [row | {"role": roles[row["model"]]} for row in rivals if row["model"] in roles],
        "close": close,
        "majority": next((row for row in (best, *others) if row["model"] == MAJORITY), None),
        "learned": MAJORITY not in (best["model"], *close),
    }


def study(results: Results, name: str) -> Row:
    """A paper's claims, each with its verdicts by settings, and the caveats that apply here."""
    paper = results.papers[name]
    claims = []
    for key, claim in paper["claims"].items():
        rows = results.select("claims", study=name, base_claim=key)
        rows.sort(key=lambda row: row["corpus"] == ALL_CORPORA)
        by_settings = {
            settings: [row for row in rows if row["settings"] == settings]
            for settings in distinct(row["settings"] for row in rows)
        }
        if rows:
            claims.append(claim | {"verdicts": by_settings})
    present = {row["model"] for row in results.select("scores", study=name)}
    present |= set(results.corpora(name)) - set(results.own_corpora())
    caveats = [text for subject, text in paper["caveats"].items() if subject in present]
    return paper | {"claims": claims, "caveats": caveats, "tally": tally(results, name)}


def stacks(results: Results) -> list[Row]:
    """The ensemble on each corpus that has one, beside the published mark that it aims at."""
    marks = [mark for paper in results.papers.values() for mark in paper["landmarks"]]
    found = []
    for row in results.select("ranking", model="stack"):
        corpus = row["corpus"]
        (fit,) = results.select("fits", corpus=corpus, model="stack")
        mine = [mark for mark in marks if (mark["corpus"], mark["model"]) == (corpus, "stack")]
        comparable = results.select("published", corpus=corpus)
        found.append(row | {"weights": fit["chosen"], "marks": mine if comparable else []})
    return found


def discrepancies(results: Results) -> list[Row]:
    """The published cells that were not reproduced, gathered under their explanations."""
    cells = results.select("published", reproduced=False)
    reasons = distinct((cell["corpus"], cell["explanation"]) for cell in cells)
    return [
        {
            "corpus": corpus,
            "explanation": why,
            "models": [
                c["model"] for c in cells if (c["corpus"], c["explanation"]) == (corpus, why)
            ],
        }
        for corpus, why in reasons
    ]
