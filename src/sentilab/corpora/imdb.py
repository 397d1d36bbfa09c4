"""The Large Movie Review Dataset (Maas et al., ACL 2011)."""

from pathlib import Path

from sentilab.corpora.archives import members
from sentilab.corpora.reviews import Review, Source


def read(archive: Path) -> Source:
    """A review is `HALF/CLASS/NUMBER_STARS.txt`; line NUMBER of `urls_CLASS.txt` names its film."""
    files = members(archive, r"(train|test)/(?:urls_)?(pos|neg)((?:/\d+_\d+)?)\.txt")
    films = {(half, kind): text.decode().split() for (half, kind, name), text in files if not name}
    found = {}
    for (half, kind, name), text in files:
        if name:
            number, stars = map(int, name[1:].split("_"))
            film = films[half, kind][number]
            review = Review(text.decode(), int(kind == "pos"), stars, film, half == "test")
            found[review.official_test, kind, number] = review
    return Source([found[key] for key in sorted(found)], scale=10)
