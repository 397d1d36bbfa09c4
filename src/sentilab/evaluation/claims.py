"""A study's claims, judged on one corpus."""

from dataclasses import dataclass

from sentilab.evaluation import wording
from sentilab.evaluation.estimates import Estimate
from sentilab.evaluation.outcomes import (
    Outcome,
    Side,
    classical_tests,
    contrast,
    effect_columns,
    lead,
    shared_repeats,
)
from sentilab.evaluation.paired import correct_rows
from sentilab.evaluation.papers import Claim, Comparison, Paper
from sentilab.evaluation.remarks import conclude
from sentilab.evaluation.results import HOLDS, INCONCLUSIVE, MAJORITY, Row, distinct
from sentilab.evaluation.verdicts import Standard

TESTS = ("p_bootstrap", "p_t_test", "p_mcnemar")


@dataclass(frozen=True)
class Judge:
    corpus: str
    models: dict[str, Side]  # a name stands for one model, or for several points of a sweep
    useless: set[str]  # those that are no better than the majority
    pretrained: set[str]
    standard: Standard

    def rows(self, paper: Paper) -> tuple[list[Row], list[Row]]:
        """A row for each claim whose models are all here, and one for each of its comparisons."""
        cases: list[tuple[Claim, list[Comparison], Row]] = []
        comparisons: list[Row] = []
        for name, claim in paper.claims.items():
            # A conclusion over several corpora is a fair question to ask of any other.
            if not (claim.speaks_of(self.corpus) or claim.spans_corpora):
                continue
            for settings, suffix, wanted in paper.variants(claim):
                if set(_names(wanted)) <= self.models.keys():
                    key = {"claim": name + suffix, "base_claim": name, "settings": settings}
                    row, compared = self._weigh(claim, wanted)
                    cases.append((claim, wanted, key | row))
                    comparisons += [key | each for each in compared]
        # A part of a pooled claim gets no verdict here, so it is no test to correct for.
        correct_rows([row for claim, _, row in cases if not self._only_a_part(claim)], "p")
        for test in TESTS:
            correct_rows(comparisons, test)
        for claim, wanted, row in cases:
            if not self._only_a_part(claim):
                conclude(row, claim, self.standard)
                self._qualify(row, claim, wanted)
        return [row for _, _, row in cases], comparisons

    def _only_a_part(self, claim: Claim) -> bool:
        return claim.pooled and self.corpus in claim.corpora

    def _weigh(self, claim: Claim, wanted: list[Comparison]) -> tuple[Row, list[Row]]:
        differences, compared = zip(*map(self._compare, wanted), strict=True)
        evidence = self.standard.weigh(claim.expects, differences, claim.needs)
        row = {
            "statement": claim.says,
            "section": claim.section,
            "by_authors": claim.by_authors and claim.speaks_of(self.corpus),
            "verdict": evidence.leaning,
            "p": evidence.p,
            "differences": dict(zip(map(_describe, wanted), differences, strict=True)),
        }
        fewest = {"repeats": min(each["repeats"] for each in compared)}
        return row | compared[evidence.deciding] | fewest, list(compared)

    def _compare(self, comparison: Comparison) -> tuple[Estimate, Row]:
        first, second = self._side(comparison.first), self._side(comparison.second)
        if beyond := comparison.beyond:
            difference = contrast(
                [(first, comparison.metric), (self._side(beyond.second), beyond.metric)],
                [(second, comparison.metric), (self._side(beyond.first), beyond.metric)],
            )
            tests = {}  # equal accuracy is not the question here
        else:
            difference = lead(first, second, comparison.metric)
            tests = classical_tests(first, second)
        return difference, {
            "comparison": _describe(comparison),
            "metric": comparison.metric,
            "repeats": len(shared_repeats(self._side(comparison.models()))),
            "p_bootstrap": difference.p_nonzero(),
            **effect_columns(difference),
            **tests,
        }

    def _qualify(self, row: Row, claim: Claim, wanted: list[Comparison]) -> None:
        """Say what weakens a verdict, and withhold one that a fair test did not give."""
        names = _names(wanted)
        baselines = distinct(name for comparison in wanted for name in comparison.second)
        if claim.varies_features:
            kept = sorted(model.features or 0 for model in self._side(names))
            listed = wording.listed([wording.count(count) for count in kept])
            _remark(row, f"the models kept {listed} features", len(set(kept)) < len(kept))
        if row["verdict"] == HOLDS and set(baselines) <= self.useless - {MAJORITY}:
            subject = f"{baselines[0]} is" if len(baselines) == 1 else "the rivals are"
            _remark(row, f"{subject} no better than the majority", claim.fair_baseline)
        if claim.fair_baseline and (hobbled := self._hobbled(claim, wanted)):
            _remark(row, f"the {row['settings']} made {wording.listed(hobbled)} worse", True)
        if pretrained := [name for name in names if name in self.pretrained]:
            _remark(row, f"pretrained: {wording.listed(pretrained)}")

    def _hobbled(self, claim: Claim, varied: list[Comparison]) -> list[str]:
        """The plain baselines, if a setting lowered the score of every one."""
        plain = claim.spelled_out("")
        names = distinct(name for comparison in plain for name in comparison.second)
        lowered = set(names) <= self.models.keys() and all(
            lead(self._side(new.second), self._side(old.second), new.metric).value < 0
            for new, old in zip(varied, plain, strict=True)
        )
        return names if lowered else []

    def _side(self, names: list[str]) -> list[Outcome]:
        return [model for name in names for model in self.models[name]]


def _remark(row: Row, words: str, withhold: bool = False) -> None:
    if withhold:
        row |= {"verdict": INCONCLUSIVE, "withheld": True, "remarks": [f"no fair test: {words}"]}
        row["p"] = row["p_holm"] = float("nan")
    else:
        row["remarks"].append(words)


def _names(comparisons: list[Comparison]) -> list[str]:
    return distinct(name for comparison in comparisons for name in comparison.models())


def _describe(comparison: Comparison) -> str:
    sides = [
        side[0] if len(side) == 1 else f"mean({', '.join(side)})"
        for side in (comparison.first, comparison.second)
    ]
    if comparison.metric == "mae":
        sides.reverse()
    words = f"{comparison.metric}: {' minus '.join(sides)}"
    return f"({words}) minus ({_describe(comparison.beyond)})" if comparison.beyond else words
