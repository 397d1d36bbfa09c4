"""A corpus's test reviews in every repeat, and how models fared on them."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentilab.errors import SentilabError
from sentilab.evaluation.estimates import Estimate
from sentilab.evaluation.named_scores import RANGES, Score, named_scores
from sentilab.evaluation.paired import mcnemar, paired_t
from sentilab.evaluation.resampling import Bootstrap, Sample
from sentilab.evaluation.results import Row


class EvaluationSet:
    """A row for each test review of each repeat, in order of repeat and id."""

    def __init__(self, splits: list[pd.DataFrame], classes: int, resamples: int, seed: int) -> None:
        parts = [split[split["fold"] >= 0].sort_values("id") for split in splits]
        rows = pd.concat(parts)
        self.classes, self.labels = classes, rows["label"].to_numpy(np.intp)
        self.repeats = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        # To the nearest half star, since averaged ratings can take any number of values.
        halves = (rows["stars"].to_numpy(float) * 2).round() / 2
        self.stars, self.star_codes = np.unique(halves, return_inverse=True)
        ids, first, self.reviews = np.unique(rows["id"], return_index=True, return_inverse=True)
        self.bootstrap = Bootstrap(rows["group"].to_numpy()[first], resamples, seed)
        self._ids = pd.Index(ids)
        # The last row and column stay empty, for repeats and ids that are unknown.
        self._places = np.full((len(parts) + 1, len(ids) + 1), -1, np.int32)
        self._places[self.repeats, self.reviews] = np.arange(len(rows))
        self._samples: dict[bytes, Sample] = {}

    def outcome(
        self, name: str, predictions: pd.DataFrame, features: float | None, whole: bool = True
    ) -> "Outcome":
        """Join predictions to the test reviews. `whole` ones must cover each of their repeats."""
        repeats = np.minimum(predictions["repeat"].to_numpy(np.intp), len(self._places) - 1)
        places = self._places[repeats, self._ids.get_indexer(predictions["id"])]
        chosen = np.zeros(len(self.labels), bool)
        chosen[places] = True
        expected = self.repeats <= repeats.max(initial=0) if whole else chosen
        if (places < 0).any() or len(places) != chosen.sum() or (chosen != expected).any():
            raise SentilabError(
                f"The predictions of {name} are not one for each test review. "
                "Delete them and run again."
            )
        predicted = np.zeros(len(self.labels), np.int8)
        predicted[places] = predictions["predicted"]
        return Outcome(self, chosen, predicted, features)

    def sample(self, chosen: NDArray) -> Sample:
        key = np.packbits(chosen).tobytes()
        if key not in self._samples:
            self._samples[key] = Sample(self.bootstrap, self.reviews[chosen], self.repeats[chosen])
        return self._samples[key]


class Outcome:
    """One model's predictions, for the `chosen` rows of an evaluation set."""

    def __init__(
        self, tested: EvaluationSet, chosen: NDArray, predicted: NDArray, features: float | None
    ) -> None:
        self.tested, self.chosen, self.predicted = tested, chosen, predicted
        self.features, self.sample = features, tested.sample(chosen)
        self._within = {tuple(self.sample.repeats): self}

    @cached_property
    def matrices(self) -> NDArray:
        """The confusion matrix of each draw."""
        classes = self.tested.classes
        cells = (self.tested.labels * classes + self.predicted)[self.chosen]
        return self.sample.counts(cells, classes**2).reshape(-1, classes, classes)

    @cached_property
    def scores(self) -> dict[str, Score]:
        return named_scores(self.matrices)

    def correct(self) -> NDArray:
        return (self.predicted == self.tested.labels)[self.chosen]

    def within(self, repeats: NDArray) -> "Outcome":
        """The same model in some of its repeats."""
        key = tuple(repeats)
        if key not in self._within:
            chosen = self.chosen & np.isin(self.tested.repeats, repeats)
            self._within[key] = Outcome(self.tested, chosen, self.predicted, self.features)
        return self._within[key]

    def columns(self, *names: str) -> Row:
        """Each score as `name`, `name_low` and `name_high`."""
        row: Row = {}
        for name in names:
            draws, size = self.scores[name]
            if name in RANGES:
                low, high = np.clip(self.sample.difference(draws, size).interval(), *RANGES[name])
            else:
                low, high = self.sample.share_interval(draws, size)
            row |= {name: draws[0], f"{name}_low": low, f"{name}_high": high}
        return row


Side: TypeAlias = Sequence[Outcome]  # models whose mean score stands on one side of a comparison
Term: TypeAlias = tuple[Side, str]  # a side, and the name of its score


def shared_repeats(models: Side) -> NDArray:
    return reduce(np.intersect1d, [model.sample.repeats for model in models])


def contrast(added: list[Term], subtracted: list[Term]) -> Estimate:
    """A sum and difference of mean scores, over the repeats that all the models have."""
    models = [model for side, _ in added + subtracted for model in side]
    repeats = shared_repeats(models)

    def merit(side: Side, name: str) -> NDArray:
        draws = np.mean([model.within(repeats).scores[name].draws for model in side], axis=0)
        return -draws if name == "mae" else draws  # so that more is always better

    draws = sum(merit(*term) for term in added) - sum(merit(*term) for term in subtracted)
    sizes = [
        model.within(repeats).scores[name].size
        for side, name in added + subtracted
        for model in side
    ]
    return models[0].within(repeats).sample.difference(np.asarray(draws), min(sizes))


def lead(first: Side, second: Side, name: str) -> Estimate:
    """How much better one side's mean score is than the other's."""
    return contrast([(first, name)], [(second, name)])


def effect_columns(difference: Estimate, name: str = "effect") -> Row:
    low, high = difference.interval()
    return {name: difference.value, f"{name}_low": low, f"{name}_high": high}


def classical_tests(first: Side, second: Side) -> Row:
    """Tests of equal accuracy in the first repeat. McNemar's needs one model on each side."""
    repeat = shared_repeats([*first, *second])[:1]
    ahead, behind = ([model.within(repeat) for model in side] for side in (first, second))
    if any(model.sample is not ahead[0].sample for model in ahead + behind):
        return {}
    right = [np.mean([model.correct() for model in side], axis=0) for side in (ahead, behind)]
    single = len(first) == len(second) == 1
    return {"p_t_test": paired_t(*right), "p_mcnemar": mcnemar(*right) if single else np.nan}
