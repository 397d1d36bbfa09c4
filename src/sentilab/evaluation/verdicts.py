"""From paired differences to holds, does not hold or inconclusive.

Each kind of claim parts the possible truths in two, with no overlap. So two runs can contradict
each other only if one of their intervals misses the truth.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sentilab.evaluation.estimates import Estimate, two_sided
from sentilab.evaluation.results import FAILS, HOLDS, INCONCLUSIVE


@dataclass(frozen=True)
class Evidence:
    """Where a claim's comparisons lean, how strongly, and which of them decides."""

    leaning: str
    p: float
    deciding: int


@dataclass(frozen=True)
class Standard:
    margin: float  # a claim of no difference allows for one this large
    alpha: float

    def weigh(self, expects: str, differences: Sequence[Estimate], needs: str = "all") -> Evidence:
        support, refutation = zip(*(self._p_values(expects, d) for d in differences), strict=True)
        if needs == "any":
            sides = _by_all(FAILS, refutation), _by_any(HOLDS, support)
        else:
            sides = _by_all(HOLDS, support), _by_any(FAILS, refutation)
        stronger = min(sides, key=lambda evidence: evidence.p)
        return Evidence(stronger.leaning, two_sided(stronger.p), stronger.deciding)

    def verdict(self, leaning: str, p: float) -> str:
        return leaning if p < self.alpha else INCONCLUSIVE

    def shows_gain(self, difference: Estimate) -> bool:
        return two_sided(difference.p_above(0)) < self.alpha

    def _p_values(self, expects: str, difference: Estimate) -> tuple[float, float]:
        """The p-values for and against one comparison's coming out as expected."""
        above, below, margin = difference.p_above, difference.p_below, self.margin
        if expects == "better":
            return above(0), below(0)
        if expects == "not better":
            return below(margin), above(margin)
        return max(above(-margin), below(margin)), min(below(-margin), above(margin))


def _by_all(leaning: str, p_values: tuple[float, ...]) -> Evidence:
    return Evidence(leaning, max(p_values), p_values.index(max(p_values)))


def _by_any(leaning: str, p_values: tuple[float, ...]) -> Evidence:
    """Each comparison is another chance, hence Bonferroni's factor."""
    return Evidence(leaning, len(p_values) * min(p_values), p_values.index(min(p_values)))


def on_most(verdicts: list[str]) -> str:
    """The verdict on "this holds on most corpora", whichever way the inconclusive ones fall."""
    if verdicts.count(HOLDS) > len(verdicts) / 2:
        return HOLDS
    return FAILS if verdicts.count(FAILS) >= len(verdicts) / 2 else INCONCLUSIVE
