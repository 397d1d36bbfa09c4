"""How the corpora of a run compare in size with that of a paper whose claims depend on size."""

from sentilab.evaluation.results import Results
from sentilab.evaluation.wording import count


def scale_notes(results: Results, study: str) -> list[str]:
    """One note, if the study's paper gives its scale and this run has the model to measure by."""
    paper = results.papers[study]
    if not (scale := paper["scale"]):
        return []
    ours = [
        f"{corpus} has {count(_training_reviews(results, corpus))} and {count(fit['candidates'])}"
        for corpus in results.corpora(study)
        for fit in results.select("fits", corpus=corpus, model=scale["model"])
        if fit["candidates"] is not None
    ]
    note = (
        f"Size matters to the claims of {paper['authors'] or study}, who had "
        f"{count(scale['reviews'])} training reviews and {count(scale['ngrams'])} n-grams. "
        f"Here, {'; '.join(ours)}. A gain that needs their scale may not show on less."
    )
    return [note] if ours else []


def _training_reviews(results: Results, corpus: str) -> float:
    audit = results.audits[corpus]
    reviews = sum(audit["train"].values())
    return reviews - reviews / audit["folds"] if audit["folds"] > 1 else reviews
