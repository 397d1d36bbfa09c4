"""Each product's opinion, as a page with charts."""

from pathlib import Path

import numpy as np

from sentilab.models.held_out import HeldOut
from sentilab.models.opinions import Opinion
from sentilab.report.render import render

MOST_PRODUCTS = 2000


def opinions_page(opinions: list[Opinion], file: str, by: str, errors: HeldOut) -> str:
    shares = [opinion.positive_share for opinion in opinions]
    shown = opinions[:MOST_PRODUCTS]
    return render(
        Path(__file__).with_name("opinions.html"),
        file=file,
        by=by,
        products=len(opinions),
        reviews=sum(opinion.reviews for opinion in opinions),
        tenths=np.histogram(shares, bins=10, range=(0, 1))[0].tolist(),
        # By the interval's lower end, so that one glowing review does not top the list.
        opinions=sorted(shown, key=lambda opinion: -opinion.share_low),
        held_out=errors.reviews,
        recalls=(errors.matrix.diagonal() / errors.matrix.sum(axis=1))[::-1].tolist(),
    )
