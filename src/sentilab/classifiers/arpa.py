"""Writes a back-off model in the ARPA format, as KenLM wants it."""

from typing import BinaryIO

import numpy as np

from sentilab.classifiers.katz import BackoffModel
from sentilab.kernels import Array, kernel
from sentilab.text.tokens import spellings
from sentilab.threads import in_threads

LINES_AT_ONCE = 1 << 16
NEVER = 1e-99  # the customary probability of <s>


def write_arpa(model: BackoffModel, file: BinaryIO) -> None:
    ngrams = model.ngrams
    letters, starts = spellings(ngrams.words)
    log_probability = np.log10(np.clip(model.probability, NEVER, 1))
    log_backoff = np.log10(model.backoff)
    bounds = np.searchsorted(ngrams.orders, np.arange(1, model.order + 2))
    widths = np.diff(starts)[ngrams.last]
    for n in range(1, model.order):
        level = slice(bounds[n], bounds[n + 1])
        widths[level] += widths[ngrams.prefix[level]]

    def lines(span: tuple[int, int]) -> memoryview:
        out = np.empty(widths[span[0] : span[1]].sum() + 26 * (span[1] - span[0]), np.uint8)
        parts = (ngrams.prefix, ngrams.last, widths, letters, starts, log_probability, log_backoff)
        return out[: _write_lines(*span, *parts, out)].data

    sizes = np.diff(bounds)
    sizes[0] += len(model.unseen)
    header = "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, start=1))
    file.write(f"\\data\\\n{header}".encode())
    for n in range(1, model.order + 1):
        file.write(f"\n\\{n}-grams:\n".encode())
        if n == 1:
            rare = np.log10(model.unseen_probability)
            file.write("".join(f"{rare:.6f}\t{ngrams.words[w]}\n" for w in model.unseen).encode())
        cuts = range(bounds[n - 1], bounds[n], LINES_AT_ONCE)
        file.writelines(in_threads(lines, ((at, min(at + cuts.step, cuts.stop)) for at in cuts)))
    file.write(b"\n\\end\\\n")


@kernel
def _write_lines(
    first: int,
    stop: int,
    prefix: Array,
    last: Array,
    widths: Array,
    letters: Array,
    starts: Array,
    log_probability: Array,
    log_backoff: Array,
    out: Array,
) -> int:
    """Lines of `probability <tab> words [<tab> back-off]`, the words filled in from the last."""
    at = 0
    for ngram in range(first, stop):
        at = _write_number(log_probability[ngram], out, at)
        out[at] = ord("\t")
        at += widths[ngram]
        end, part = at + 1, ngram
        while part >= 0:
            start = starts[last[part]]
            size = starts[last[part] + 1] - start
            end -= size
            for i in range(size):
                out[end + i] = letters[start + i]
            part = prefix[part]
        if log_backoff[ngram]:
            out[at] = ord("\t")
            at = _write_number(log_backoff[ngram], out, at + 1)
        out[at] = ord("\n")
        at += 1
    return at


@kernel
def _write_number(value: float, out: Array, at: int) -> int:
    """A number below 100 in size, to six decimals."""
    digits = int(abs(value) * 1e6 + 0.5)
    out[at] = ord("-")
    at += value < 0
    end = at + (9 if digits >= 10_000_000 else 8)
    for place in range(end - 1, at - 1, -1):
        if place == end - 7:
            out[place] = ord(".")
        else:
            out[place] = ord("0") + digits % 10
            digits //= 10
    return end
