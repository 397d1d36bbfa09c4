"""From paired differences to holds, does not hold or inconclusive."""

from dataclasses import dataclass

from sentilab.evaluation.bootstrap import Difference
from sentilab.evaluation.results import FAILS, HOLDS, INCONCLUSIVE


@dataclass(frozen=True)
class Evidence:
    """Where a claim's comparisons lean, how strongly, and which of them decides."""

    leaning: str
    p: float
    deciding: int


@dataclass(frozen=True)
class Standard:
    margin: float  # a difference smaller than this is no difference
    alpha: float

    def weigh(self, expects: str, differences: list[Difference]) -> Evidence:
        """A claim needs all its comparisons, and falls with any one of them."""
        support, refutation = zip(*(self._p_values(expects, d) for d in differences), strict=True)
        # Each comparison is another chance to refute, hence Bonferroni's factor.
        against = min(1.0, len(differences) * min(refutation))
        if against < max(support):
            return Evidence(FAILS, against, refutation.index(min(refutation)))
        return Evidence(HOLDS, max(support), support.index(max(support)))

    def verdict(self, leaning: str, p: float) -> str:
        return leaning if p < self.alpha else INCONCLUSIVE

    def _p_values(self, expects: str, difference: Difference) -> tuple[float, float]:
        """The p-values for and against one comparison's coming out as expected."""
        above, below, margin = difference.p_above, difference.p_below, self.margin
        if expects == "equivalent":
            return max(above(-margin), below(margin)), min(below(-margin), above(margin))
        gain = above(0)
        # A gain that is real but small is still a gain.
        no_gain = below(margin) if gain >= self.alpha else 1.0
        return (gain, no_gain) if expects == "better" else (no_gain, gain)


def on_most(verdicts: list[str]) -> str:
    """The verdict on "this holds on most corpora", whichever way the inconclusive ones fall."""
    if verdicts.count(HOLDS) > len(verdicts) / 2:
        return HOLDS
    return FAILS if verdicts.count(FAILS) >= len(verdicts) / 2 else INCONCLUSIVE
