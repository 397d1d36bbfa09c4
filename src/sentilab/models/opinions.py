"""The prevailing opinion of each product."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from sentilab.errors import SentilabError
from sentilab.models.held_out import HeldOut
from sentilab.models.model import Model

Z = 1.959964  # for 95%
PHRASES_A_REVIEW, PHRASES_SHOWN, PHRASES_KEPT = 3, 5, 500


class Opinion(NamedTuple):
    product: str
    reviews: int
    positive_share: float
    share_low: float
    share_high: float
    predicted_positive: int
    praised: list[str]
    criticised: list[str]


@dataclass
class _Tally:
    """The reviews of one product that got one verdict."""

    count: int = 0
    phrases: Counter[str] = field(default_factory=Counter)

    def add(self, phrases: dict[str, float]) -> None:
        self.count += 1
        self.phrases.update({phrase: abs(weight) for phrase, weight in phrases.items()})
        if len(self.phrases) > 2 * PHRASES_KEPT:
            self.phrases = Counter(dict(self.phrases.most_common(PHRASES_KEPT)))

    def top(self, everywhere: Counter[str]) -> list[str]:
        """By weight times this product's share of it, or stock phrases would fill every list."""
        doubt = 10 * self.phrases.total() / max(PHRASES_A_REVIEW * self.count, 1)  # ten mentions
        telling = {p: weight**2 / (everywhere[p] + doubt) for p, weight in self.phrases.items()}
        shown: list[str] = []
        for phrase in sorted(telling, key=telling.__getitem__, reverse=True):
            if len(shown) < PHRASES_SHOWN and not any(_alike(phrase, other) for other in shown):
                shown.append(phrase)
        return shown


def _alike(one: str, other: str) -> bool:
    return one in other or other in one or len(set(one.split()) & set(other.split())) > 1


def opinions(model: Model, batches: Iterable[tuple[list[str], list[str]]]) -> list[Opinion]:
    """From batches of (texts, products); the most reviewed first. Empty texts do not count."""
    corrected_share(0, 1, model.held_out)  # refuse a useless model before reading
    tallies: dict[str, tuple[_Tally, _Tally]] = defaultdict(lambda: (_Tally(), _Tally()))
    for texts, products in batches:
        verdicts = model.measured.predict(texts)
        reasons = model.explain(texts, PHRASES_A_REVIEW)
        for product, verdict, phrases in zip(products, verdicts, reasons, strict=True):
            if verdict:
                side = verdict == "negative"
                tallies[product][side].add(phrases[side])

    everywhere: Counter[str] = Counter()
    for tally in chain.from_iterable(tallies.values()):
        everywhere.update(tally.phrases)

    def opinion(product: str, pro: _Tally, con: _Tally) -> Opinion:
        reviews = pro.count + con.count
        share = corrected_share(pro.count, reviews, model.held_out)
        return Opinion(
            product, reviews, *share, pro.count, pro.top(everywhere), con.top(everywhere)
        )

    found = (opinion(product, *sides) for product, sides in tallies.items())
    return sorted(found, key=lambda each: (-each.reviews, each.product))


def corrected_share(predicted: int, reviews: int, errors: HeldOut) -> tuple[float, float, float]:
    """The positive share, corrected for the classifier's errors, and its 95% interval.

    With sensitivity Se and specificity Sp, a true share P is seen as p = P Se + (1 - P)(1 - Sp), so
    P = (p + Sp - 1) / (Se + Sp - 1) (Rogan and Gladen, 1978). The interval also allows for Se and
    Sp being estimates (Lang and Reiczigel, 2014).
    """
    right_pos, missed, wrong, right_neg = errors.matrix.ravel()[::-1][:4].tolist()
    n_pos, n_neg, n = right_pos + missed + 2, right_neg + wrong + 2, reviews + Z**2
    se, sp = (right_pos + 1) / n_pos, (right_neg + 1) / n_neg
    if (skill := se + sp - 1) < 0.05:
        raise SentilabError(
            "This model hardly beat chance on its held-out reviews, so its counts say nothing of "
            "a product. Train it on more reviews."
        )
    p = (predicted + Z**2 / 2) / n
    centre = (p + sp - 1) / skill
    var_se, var_sp = se * (1 - se) / n_pos, sp * (1 - sp) / n_neg
    spread = (
        Z * math.sqrt(p * (1 - p) / n + centre**2 * var_se + (1 - centre) ** 2 * var_sp) / skill
    )
    centre += 2 * Z**2 * (centre * var_se - (1 - centre) * var_sp)
    estimate = (predicted / reviews + sp - 1) / skill
    share, low, high = (min(max(x, 0.0), 1.0) for x in (estimate, centre - spread, centre + spread))
    return share, min(low, share), max(high, share)
