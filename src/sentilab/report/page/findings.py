"""What the page says of the results, beyond its tables and figures."""

from sentilab.evaluation.results import ALL_CORPORA, MAJORITY, Results, Row, distinct
from sentilab.evaluation.summary import tally
from sentilab.report.contents import FEATURES, NGRAMS
from sentilab.report.scale import scale_notes


def leaders(results: Results) -> dict[str, Row]:
    """The best models of each corpus that is not a user's: of all, and without pretraining."""
    found, pretrained = {}, results.pretrained_models()
    for corpus, audit in results.audits.items():
        ranked = results.select("ranking", corpus=corpus)
        if not audit["own"]:
            found[corpus] = {
                "best": ranked[0],
                "runner_up": ranked[1] if len(ranked) > 1 else {},
                "unaided": next((row for row in ranked if row["model"] not in pretrained), None),
                "majority": next((row for row in ranked if row["model"] == MAJORITY), {}),
            }
    return found


def studies(results: Results) -> list[Row]:
    """A researcher's own studies, and then the papers that got a verdict, in order of age."""
    order = {NGRAMS: 1, FEATURES: 2}
    found = [
        _study(results, name) for name in sorted(results.papers, key=lambda n: order.get(n, 0))
    ]
    return [study for study in found if study["claims"] or not study["citation"]]


def _study(results: Results, name: str) -> Row:
    """A study's claims, each with its verdicts by settings, and the caveats that apply here."""
    paper = results.papers[name]
    claims, unjudged = [], []
    for key, claim in paper["claims"].items():
        rows = results.select("claims", study=name, base_claim=key)
        rows.sort(key=lambda row: row["corpus"] == ALL_CORPORA)
        by_settings = {
            settings: [row for row in rows if row["settings"] == settings]
            for settings in distinct(row["settings"] for row in rows)
        }
        if rows:
            corpora = distinct(row["corpus"] for row in rows)
            claims.append(claim | {"verdicts": by_settings, "judged_on": corpora})
        elif not claim["corpora"] or set(claim["corpora"]) & set(results.corpora(name)):
            unjudged.append(claim["says"])
    present = {
        row[key] for row in results.select("scores", study=name) for key in ("model", "corpus")
    }
    caveats = [text for subject, text in paper["caveats"].items() if subject in present]
    return paper | {
        "title": paper["authors"] or name,
        "claims": claims,
        "unjudged": distinct(unjudged),
        "caveats": caveats + scale_notes(results, name),
        "tally": tally(results, name),
    }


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
