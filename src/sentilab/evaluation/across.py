"""Claims that speak of several corpora together."""

from collections import defaultdict

from sentilab.evaluation.estimates import Estimate, mean_of
from sentilab.evaluation.outcomes import effect_columns
from sentilab.evaluation.paired import correct_rows
from sentilab.evaluation.papers import Claim, Paper
from sentilab.evaluation.remarks import conclude, note
from sentilab.evaluation.results import ALL_CORPORA, FAILS, HOLDS, INCONCLUSIVE, Row
from sentilab.evaluation.verdicts import Standard, on_most

SHARED = ("study", "claim", "base_claim", "settings", "statement", "section", "by_authors")


def across_corpora(
    paper: Paper, judged: list[Row], standard: Standard
) -> tuple[list[Row], list[Row]]:
    """A study's verdicts, given those on each corpus, and the comparisons of its pooled claims."""
    parts, verdicts = defaultdict(list), []
    for row in judged:
        claim = paper.claims[row["base_claim"]]
        is_part = claim.spans_corpora and claim.speaks_of(row["corpus"])
        if is_part:
            parts[row["claim"]].append(row)
        # Authors who conclude over their corpora together have claimed nothing of each one.
        if not (is_part and claim.corpora):
            verdicts.append(row)
    pooled: list[Row] = []
    comparisons: list[Row] = []
    for rows in parts.values():
        claim = paper.claims[rows[0]["base_claim"]]
        if len(rows) == 1 and not claim.corpora:
            continue
        row = {key: rows[0][key] for key in SHARED} | {"corpus": ALL_CORPORA}
        row |= {"repeats": min(each["repeats"] for each in rows), "metric": rows[0]["metric"]}
        row["unrepeated"] = [each["corpus"] for each in rows if each["repeats"] == 1]
        row["missing"] = len(claim.corpora or rows) - len(rows)
        if claim.pooled:
            comparisons += _pool(row, claim, rows, standard)
            pooled.append(row)
        else:
            _count(row, rows)
        verdicts.append(row)
    correct_rows(pooled, "p")
    correct_rows(comparisons, "p_bootstrap")
    for row in pooled:
        conclude(row, paper.claims[row["base_claim"]], standard)
        if row["missing"]:
            row |= {"verdict": INCONCLUSIVE, "remarks": [_lacking(row)]}
    return [row | {"note": note(row)} for row in verdicts], comparisons


def _pool(row: Row, claim: Claim, parts: list[Row], standard: Standard) -> list[Row]:
    """Weigh the mean of each comparison over the corpora, which count alike."""
    means = {
        name: mean_of([Estimate(*part["differences"][name]) for part in parts])
        for name in parts[0]["differences"]
    }
    compared = [
        {"comparison": name, "p_bootstrap": mean.p_nonzero(), **effect_columns(mean)}
        for name, mean in means.items()
    ]
    comparisons = [row | each for each in compared]
    evidence = standard.weigh(claim.expects, list(means.values()), claim.needs)
    row |= {"verdict": evidence.leaning, "p": evidence.p} | compared[evidence.deciding]
    return comparisons


def _count(row: Row, parts: list[Row]) -> None:
    found = [part["verdict"] for part in parts]
    row["verdict"] = on_most(found + [INCONCLUSIVE] * row["missing"])
    counted = f"true of {found.count(HOLDS)} of {len(found)}, false of {found.count(FAILS)}"
    row["remarks"] = [counted, _lacking(row)] if row["missing"] else [counted]


def _lacking(row: Row) -> str:
    return f"this run lacks {row['missing']} of its corpora"
