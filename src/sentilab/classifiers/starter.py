"""The head that ships in the package: three classes of English, on the default encoder."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sentilab.classifiers.head import Head
from sentilab.text.tokens import pack, unpack

SHIPPED = Path(__file__).with_name("starter.npz")


@dataclass(frozen=True)
class Starter:
    """`lexicon` has the log-odds that a word is English. `digest` is that of the head's encoder."""

    head: Head
    lexicon: dict[str, float]
    digest: str

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                weights=self.head.weights.astype(np.float32),
                bias=self.head.bias.astype(np.float32),
                words=pack(list(self.lexicon)),
                odds=np.array(list(self.lexicon.values()), np.float16),
                digest=self.digest,
            )


@cache
def load_starter(path: Path = SHIPPED) -> Starter:
    with np.load(path) as arrays:
        head = Head(arrays["weights"].astype(float), arrays["bias"].astype(float))
        lexicon = dict(zip(unpack(arrays["words"]), arrays["odds"].tolist(), strict=True))
        return Starter(head, lexicon, str(arrays["digest"]))
