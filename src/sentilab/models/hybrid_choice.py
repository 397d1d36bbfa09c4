"""Whether a model gets an encoder, and why: what `auto` decides, and when `hybrid` cannot."""

from os import PathLike
from typing import NamedTuple

import numpy as np

from sentilab.classifiers.hybrid import cost
from sentilab.errors import SentilabError
from sentilab.features.encoder_files import DEFAULT, Checkpoint, EncoderUnavailableError, fetch
from sentilab.kernels import Array
from sentilab.models.hybrid import MOSTLY_ENGLISH, encoder_of, share_of_english
from sentilab.models.labelled import Labelled
from sentilab.text.columns import as_texts

TOKENS_A_MINUTE = 300_000  # on two modest cores. A clock would make the model depend on the machine
# In total log loss. One odd label among ten must not trade the starter for a model that guesses.
BENEFIT_OF_DOUBT = 8.0
FELL_BACK = "Fell back to nbsvm"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Plan(NamedTuple):
    """The encoder to try, or the reason for n-grams alone."""

    checkpoint: Checkpoint | None
    reason: str | None = None


def plan(
    classifier: str, data: Labelled, lengths: Array, encoder: str | PathLike[str] | None
) -> Plan:
    if not isinstance(encoder, str | PathLike | None):
        raise SentilabError(f"encoder must be a name or a folder, not {encoder!r}.")
    if classifier == "auto":
        if (tokens := cost(lengths)[1]) > TOKENS_A_MINUTE or data.batches is None:
            minutes = max(2, round(tokens / TOKENS_A_MINUTE))
            return Plan(
                None,
                f"Chose nbsvm: on so many reviews, --classifier hybrid would take about {minutes} "
                "minutes.",
            )
        if not encoder and share_of_english(as_texts(data.texts)) < MOSTLY_ENGLISH:
            return Plan(
                None,
                "Chose nbsvm: the default encoder knows only English, and most of these reviews "
                f"are not. With few labels, try --encoder {MULTILINGUAL}.",
            )
    try:
        return Plan(encoder_of(fetch(encoder or DEFAULT.name)).checkpoint)
    except EncoderUnavailableError as error:
        return Plan(None, f"{FELL_BACK}, which needs more labels than hybrid. {error}")


def compare(labels: Array, ngrams: Array, hybrid: Array, favoured: bool) -> tuple[bool, str]:
    """Whether `hybrid` stays. By log loss, which few reviews show better than they do accuracy.

    It is `favoured` if it starts from the starter, or the user has named its encoder.
    """
    theirs, ours = (
        -np.log(np.maximum(p[np.arange(len(labels)), labels], 1e-3)).mean()
        for p in (ngrams, hybrid)
    )
    if ours <= theirs:
        return True, f"Chose hybrid: its held-out log loss is {ours:.3f}, and nbsvm's {theirs:.3f}."
    if favoured and (ours - theirs) * len(labels) < BENEFIT_OF_DOUBT:
        return True, "Chose hybrid: the held-out reviews cannot tell it from nbsvm."
    return False, f"Chose nbsvm: its held-out log loss is {theirs:.3f}, and hybrid's {ours:.3f}."
