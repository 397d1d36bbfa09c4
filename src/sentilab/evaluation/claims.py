"""A paper's claims, judged on each corpus."""

from collections import defaultdict

from sentilab.evaluation.bootstrap import Difference
from sentilab.evaluation.paired import holm
from sentilab.evaluation.papers import Claim, Comparison, Paper
from sentilab.evaluation.results import ALL_CORPORA, FAILS, HOLDS, INCONCLUSIVE, Row
from sentilab.evaluation.trial import Outcome, Side, Trial, classical_tests, effect_columns, gap
from sentilab.evaluation.verdicts import Standard, on_most

Models = dict[str, Outcome]
TESTS = ("p_bootstrap", "p_t_test", "p_mcnemar")


def judge(
    paper: Paper, trial: Trial, models: Models, standard: Standard
) -> tuple[list[Row], list[Row]]:
    """A row for each claim whose models are all here, and a row for each of their comparisons."""
    claims: list[Row] = []
    comparisons: list[Row] = []
    for name, claim in paper.claims.items():
        for settings, suffix, wanted in paper.variants(claim):
            needed = {model for comparison in wanted for model in comparison.models()}
            if not needed <= models.keys():
                continue
            key = {"claim": name + suffix, "base_claim": name, "settings": settings}
            differences, rows = zip(*(_compare(trial, models, c) for c in wanted), strict=True)
            evidence = standard.weigh(claim.expects, list(differences))
            note = _untested(claim, [models[model] for model in needed])
            found = {"verdict": evidence.leaning, "p": 1.0 if note else evidence.p, "note": note}
            claims.append(key | {"statement": claim.says} | found | rows[evidence.deciding])
            comparisons += [key | row for row in rows]
    _correct(claims, "p")
    for test in TESTS:
        _correct(comparisons, test)
    for row in claims:
        row["verdict"] = standard.verdict(row["verdict"], row["p_holm"])
        row["note"] = row["note"] or _nuance(row, paper.claims[row["base_claim"]], standard)
    return claims, comparisons


def across_corpora(paper: Paper, claims: list[Row]) -> list[Row]:
    """A further row for each claim that speaks of most corpora, if it was judged on several."""
    by_claim = defaultdict(list)
    for row in claims:
        if paper.claims[row["base_claim"]].most_corpora:
            by_claim[row["claim"]].append(row)
    overall = []
    for rows in by_claim.values():
        verdicts = [row["verdict"] for row in rows]
        if len(rows) > 1:
            kept = ("study", "claim", "base_claim", "settings", "statement")
            note = f"holds on {verdicts.count(HOLDS)} of {len(rows)}"
            summed = {"corpus": ALL_CORPORA, "verdict": on_most(verdicts), "note": note}
            overall.append({key: rows[0][key] for key in kept} | summed)
    return overall


def _compare(trial: Trial, models: Models, comparison: Comparison) -> tuple[Difference, Row]:
    draws, tosses = gap(*_sides(models, comparison), comparison.metric)
    if beyond := comparison.beyond:
        draws = draws - gap(*_sides(models, beyond), beyond.metric)[0]
        tests = dict.fromkeys(TESTS, float("nan"))  # equal accuracy is not the question here
    else:
        tests = classical_tests(*_sides(models, comparison))
    difference = trial.bootstrap.difference(draws, tosses)
    row = {"comparison": _describe(comparison), **effect_columns(difference), **tests}
    return difference, row | {"p_bootstrap": difference.p_nonzero()}


def _sides(models: Models, comparison: Comparison) -> tuple[Side, Side]:
    return [models[name] for name in comparison.first], [models[name] for name in comparison.second]


def _describe(comparison: Comparison) -> str:
    first, second = (
        side[0] if len(side) == 1 else f"mean({', '.join(side)})"
        for side in (comparison.first, comparison.second)
    )
    words = f"{comparison.metric}: {first} minus {second}"
    return f"({words}) minus ({_describe(comparison.beyond)})" if comparison.beyond else words


def _correct(rows: list[Row], test: str) -> None:
    for row, adjusted in zip(rows, holm([row[test] for row in rows]), strict=True):
        row[f"{test}_holm"] = adjusted


def _untested(claim: Claim, models: Side) -> str:
    if claim.varies_features and len({model.features for model in models}) == 1:
        return "too few n-grams for the limit to matter"
    return ""


def _nuance(row: Row, claim: Claim, standard: Standard) -> str:
    """Why a verdict is not what its interval suggests at a glance."""
    low, high = row["effect_low"], row["effect_high"]
    if claim.expects != "better":
        return ""
    if row["verdict"] == HOLDS and high < standard.margin:
        return "real, but under the margin"
    if row["verdict"] == FAILS and high >= 0:
        return "any gain is under the margin"
    if row["verdict"] == INCONCLUSIVE and (low > 0 or high < 0):
        return "not significant after correction"
    return ""
