"""The Stanford Sentiment Treebank (Socher et al., EMNLP 2013)."""

import re
from collections.abc import Iterator
from pathlib import Path

from sentilab.corpora.archives import members
from sentilab.corpora.reviews import Review, Source, label_of

# A node opens with its label, which a leaf follows with its word. A word may hold a no-break space.
_NODE = re.compile(r"\((\d) ([^() ]*)|\)")
_SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"', "\\/": "/", "\\*": "*"}
_SPLIT_OFF = re.compile(r" (?=(?:n't|'s|'re|'ve|'ll|'d|'m|[,.;:!?)%])(?: |$))|(?<=[($]) ")


def read(archive: Path) -> Source:
    """The sentences, with their five labels as stars. The development set is for training too."""
    reviews = []
    for part, tree in _trees(archive, "train|dev|test"):
        *_, (text, stars) = _nodes(tree)
        reviews.append(Review(text, label_of(stars), stars, None, part == "test"))
    return Source(reviews, scale=5)


def read_phrases(archive: Path) -> Source:
    """Each distinct phrase of the training sentences, from single words up."""
    phrases = dict(node for _, tree in _trees(archive, "train") for node in _nodes(tree))
    return Source([Review(text, label_of(stars), stars) for text, stars in phrases.items()], 5)


def _trees(archive: Path, parts: str) -> Iterator[tuple[str, str]]:
    for (part,), content in members(archive, rf"trees/({parts})\.txt"):
        yield from ((part, tree) for tree in content.decode().split("\n") if tree.strip())


def _nodes(tree: str) -> Iterator[tuple[str, int]]:
    """The text and stars of each node. The root comes last."""
    words: list[str] = []
    unclosed: list[tuple[int, int]] = []
    for label, word in _NODE.findall(tree):
        if label:
            unclosed.append((len(words), int(label) + 1))
            words.extend([word] if word else [])
        else:
            start, stars = unclosed.pop()
            yield _as_written(" ".join(words[start:])), stars


def _as_written(text: str) -> str:
    """Undo the parser's tokenization, so that "does n't" is the word that people type."""
    for theirs, ours in _SPELLINGS.items():
        text = text.replace(theirs, ours)
    return _SPLIT_OFF.sub("", text)
