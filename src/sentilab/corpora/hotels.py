"""TripAdvisor hotel reviews from the LARA corpus (Wang, Lu and Zhai, KDD 2010)."""

import re
from pathlib import Path

from sentilab.corpora.archives import members
from sentilab.corpora.reviews import Review, Source, label_of

_RECORD = re.compile(r"<Content>(.*)\n<Date>.*\n<Rating>(-?\d)")
# Where the crawl missed a review's body, it left a script call, or a run of blanks after the title.
_BLANKS = re.compile(r" {5}(?<=\S {5})")
_NOT_IN_EVERY_COPY = "218524"


def read(archive: Path) -> Source:
    reviews, missed = [], 0
    for (hotel,), content in members(archive, r"Data/Texts/hotel_(\d+)_parsed\.txt"):
        if hotel == _NOT_IN_EVERY_COPY:
            continue
        for text, stars in _RECORD.findall(content.decode()):
            if "showReview(" in text or ("     " in text and _BLANKS.search(text)):
                missed += 1
            else:
                reviews.append(Review(text.strip(), label_of(int(stars)), int(stars), hotel))
    return Source(reviews, scale=5, dropped={"body missed by the crawl": missed})
