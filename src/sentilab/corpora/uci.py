"""The Amazon and Yelp parts of Sentiment Labelled Sentences (Kotzias et al., KDD 2015)."""

from pathlib import Path

from sentilab.corpora.archives import members
from sentilab.corpora.reviews import Review, Source


def read(archive: Path) -> Source:
    lines = [
        line.rsplit("\t", 1)
        for _, text in members(archive, r"(amazon_cells|yelp)_labelled\.txt")
        for line in text.decode().rstrip().split("\n")
    ]
    return Source([Review(sentence.strip(), int(label)) for sentence, label in lines])
