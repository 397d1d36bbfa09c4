"""The last word on a claim: its verdict, and what a reader should know beside it."""

from sentilab.evaluation.papers import Claim
from sentilab.evaluation.results import INCONCLUSIVE, Row
from sentilab.evaluation.verdicts import Standard
from sentilab.evaluation.wording import listed


def conclude(row: Row, claim: Claim, standard: Standard) -> None:
    """Turn a row's leaning into its verdict, once its p-value has been corrected."""
    row["verdict"] = standard.verdict(row["verdict"], row["p_holm"])
    row["remarks"] = [words] if (words := _nuance(row, claim, standard)) else []


def note(row: Row) -> str:
    if row["repeats"] > 1 or row.get("withheld"):
        return "; ".join(row["remarks"])
    where = f" for {listed(row['unrepeated'])}" if "unrepeated" in row else ""
    return "; ".join([*row["remarks"], f"rests on one repeat{where}"])


def _nuance(row: Row, claim: Claim, standard: Standard) -> str:
    """Why a verdict is not what its interval suggests at a glance."""
    low, high = row["effect_low"], row["effect_high"]
    small = -standard.margin < low and high < standard.margin
    if row["verdict"] == INCONCLUSIVE:
        gain = claim.expects == "better"
        if row["p"] < standard.alpha or (gain and (low > 0 or high < 0)):
            return "not significant after correction"
        return "any gain is under the margin" if gain and high < standard.margin else ""
    if small and (low > 0 or (high < 0 and claim.expects != "not better")):
        return f"a real {'gain' if low > 0 else 'loss'}, but under the margin"
    return ""
