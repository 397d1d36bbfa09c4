"""A frozen pretrained encoder, which turns each text into one vector."""

import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np

from sentilab.atomic import replacing
from sentilab.errors import SentilabError
from sentilab.features.encoder_excerpts import Excerpts
from sentilab.features.encoder_files import (
    DEFAULT,
    EXCERPTS,
    SHAPE,
    TOKENIZER,
    Checkpoint,
    fetch,
    files_of,
)
from sentilab.kernels import Array
from sentilab.text.cleaning import clean
from sentilab.text.columns import as_texts
from sentilab.threads import thread_count

Texts: TypeAlias = Any  # a sequence of strings, or an Arrow array of them

WINDOW = 256  # the most tokens read of a text
CHARACTERS_READ = 16 * WINDOW  # at each end, so that a huge text costs no more than a long one
BATCH_TOKENS = 512  # larger batches fall out of the processor's cache
TEXTS_AT_ONCE = 8192


class Encodes(Protocol):
    def encode(self, texts: Texts) -> Array: ...


def open_encoder(name: str | os.PathLike[str] | Checkpoint = DEFAULT.name) -> "Encoder":
    """The encoder of this name on the hub or in this folder, fetched and converted if need be."""
    return _opened(name if isinstance(name, Checkpoint) else fetch(name))


class Encoder:
    """The mean of the last layer over a text's tokens, scaled to unit length."""

    def __init__(self, checkpoint: Checkpoint, folder: Path) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self.checkpoint = checkpoint
        shape = json.loads((folder / SHAPE).read_bytes())
        self.dimensions: int = shape["dimensions"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        with np.load(folder / EXCERPTS) as arrays:
            self._excerpts = Excerpts(**arrays)
        _allow_avx512()
        # Workers with a batch each are faster than threads that share one.
        self._workers = thread_count()
        self._network = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._workers, intra_threads=1
        )
        framed = self._tokenizer.encode(checkpoint.prefix.strip(), padding=None).ids
        self._opening, self._closing = framed[:-1], framed[-1:]
        self._room: int = shape["positions"] - len(framed)

    @property
    def vocabulary(self) -> list[str]:
        return list(self._tokenizer.get_vocab())

    def encode(self, texts: Texts, window: int = WINDOW) -> Array:
        """A float32 row for each text, which is the same whatever texts come with it."""
        from tqdm import tqdm

        texts = as_texts(texts, missing="")
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        progress = tqdm(
            desc="Encoding", total=len(texts), unit=" texts", delay=2, leave=False, disable=None
        )
        pool = ThreadPoolExecutor(self._workers)
        try:
            for first in range(0, len(texts), TEXTS_AT_ONCE):
                ids = self.token_ids(texts[first : first + TEXTS_AT_ONCE], window)
                batches = list(_batches(ids))
                results = pool.map(self._pooled, [[ids[row] for row in rows] for rows in batches])
                for rows, result in zip(batches, results, strict=True):
                    vectors[first + np.array(rows)] = result
                    progress.update(len(rows))
        finally:
            pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every batch
            progress.close()
        return vectors

    def token_ids(self, texts: Sequence[str], window: int = WINDOW) -> list[list[int]]:
        """What the network is given."""
        count = min(window, self._room)
        excerpts = (self._excerpts.take(ids, count) for ids in self._whole(texts))
        return [self._opening + ids + self._closing for ids in excerpts]

    def exceed(self, texts: Sequence[str], window: int) -> Array:
        """Which of the texts have more tokens than that."""
        return np.array([len(ids) > window for ids in self._whole(texts)], bool)

    def opinions(self, texts: Sequence[str]) -> Array:
        """How opinionated each text's strongest token is, from 0 to 1."""
        return np.array([self._excerpts.opinion[ids].max(initial=0) for ids in self._whole(texts)])

    def spells(self, texts: Sequence[str]) -> Array:
        """Which of the texts have letters, most of which its vocabulary holds."""
        kept = (self._tokenizer.decode(ids, skip_special_tokens=True) for ids in self._whole(texts))
        pairs = zip(kept, map(_readable_part, texts), strict=True)
        return np.array([_letters(known) > _letters(text) / 2 for known, text in pairs], bool)

    def _whole(self, texts: Sequence[str]) -> Iterator[list[int]]:
        encodings = self._tokenizer.encode_batch(
            [_readable_part(text) for text in texts],
            add_special_tokens=False,
            encode_special_tokens=True,  # "[SEP]" in a review is text
            padding=None,
            truncation=None,
        )
        return (encoding.ids for encoding in encodings)

    def _pooled(self, ids: list[list[int]]) -> Array:
        means = np.asarray(self._network.forward_batch(ids).last_hidden_state).mean(axis=1)
        return means / np.linalg.norm(means, axis=1, keepdims=True)


class Remembering:
    """An encoder that encodes no text twice, until it has met `most` texts and forgets them."""

    def __init__(self, encoder: Encoder, most: float = np.inf) -> None:
        self.checkpoint: Checkpoint = encoder.checkpoint
        self.known: dict[tuple[str, int], Array] = {}
        self.encoder, self._most = encoder, most

    def remember(self, texts: list[str], vectors: Array, window: int = WINDOW) -> None:
        self.known.update(zip(((text, window) for text in texts), vectors, strict=True))

    def encode(self, texts: Texts, window: int = WINDOW) -> Array:
        texts, known = as_texts(texts, missing=""), self.known
        new = [text for text in dict.fromkeys(texts) if (text, window) not in known]
        vectors = self.encoder.encode(new, window)
        self.remember(new, vectors, window)
        if len(known) > self._most:
            self.known = {}
        return np.array([known[text, window] for text in texts]) if texts else vectors


def _allow_avx512() -> None:
    """CTranslate2 uses it only when told to. From Ice Lake and Zen 4 on it costs no clock speed."""
    if "AVX512_ICL" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


def _readable_part(text: str) -> str:
    if len(text) > 2 * CHARACTERS_READ:
        text = f"{text[:CHARACTERS_READ]} {text[-CHARACTERS_READ:]}"
    return " ".join(clean(text).split()).encode(errors="replace").decode()


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _batches(ids: list[list[int]]) -> Iterator[list[int]]:
    """Rows of equal length. Padding would shift the sums a little, and int8 magnifies that."""
    of_length = defaultdict(list)
    for row, tokens in enumerate(ids):
        of_length[len(tokens)].append(row)
    for length, rows in of_length.items():
        size = max(1, BATCH_TOKENS // length)
        for first in range(0, len(rows), size):
            yield rows[first : first + size]


@lru_cache(maxsize=2)
def _opened(checkpoint: Checkpoint) -> Encoder:
    cached = checkpoint.converted
    if not cached.is_dir():
        from filelock import FileLock

        from sentilab.features.encoder_conversion import convert

        source = files_of(checkpoint)
        try:
            cached.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(cached.with_suffix(".lock")):
                if not cached.is_dir():
                    with replacing(cached) as draft:
                        convert(source, draft)
        except OSError:  # without a writable cache, each run converts it anew
            with tempfile.TemporaryDirectory() as scratch:
                convert(source, Path(scratch, "encoder"))
                return Encoder(checkpoint, Path(scratch, "encoder"))
    try:
        return Encoder(checkpoint, cached)
    except (OSError, RuntimeError, ValueError) as error:
        raise SentilabError(
            f"The encoder {checkpoint.name} cannot be loaded ({error}). Delete {cached}, and it "
            "will be converted again."
        ) from error
