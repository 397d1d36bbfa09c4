"""Pang and Lee's film reviews: Polarity v2.0 (ACL 2004) and sentence polarity v1.0 (ACL 2005)."""

from pathlib import Path

from sentilab.corpora.archives import members
from sentilab.corpora.reviews import Review, Source


def read_documents(archive: Path) -> Source:
    files = members(archive, r"txt_sentoken/(pos|neg)/(cv\d+_\d+)\.txt")
    return Source([Review(text.decode("cp1252"), int(kind == "pos")) for (kind, _), text in files])


def read_sentences(archive: Path) -> Source:
    return Source(
        [
            Review(line.strip(), int(kind == "pos"))
            for (kind,), text in members(archive, r"rt-polarity\.(pos|neg)")
            for line in text.decode("cp1252").rstrip("\n").split("\n")
        ]
    )
