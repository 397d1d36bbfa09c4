"""Synthetic product reviews, for when no real corpus can be had.

Every opinion word also occurs negated and in reviews of the other class, and a contrast puts the
view that counts last. So word order carries information, and methods really differ.
"""

import random

from sentilab.corpora.reviews import Review, Source, label_of

THINGS = ("kettle", "lamp", "camera", "backpack", "speaker", "blender", "router", "tent")
PARTS = ("battery", "handle", "finish", "manual", "cable", "lid", "switch", "size", "design")
PRAISE = ("good", "great", "sturdy", "reliable", "excellent", "lovely", "handy", "superb", "neat")
BLAME = ("bad", "flimsy", "awful", "noisy", "useless", "clumsy", "poor", "dreadful", "weak")
DEGREES = ("", "", "", "very ", "really ", "rather ", "quite ")
DENIALS = ("not ", "not ", "never ", "not at all ", "far from ", "anything but ")
VERDICTS = (
    ("I would not buy it again.", "Save your money.", "I highly recommend staying away from it."),
    ("I would buy it again.", "Well worth the money.", "I could not recommend it more highly!"),
)
ASIDES = (
    "I bought this {thing} for my {person}.",
    "It arrived after {number} days.",
    "My {person} has used it {number} times so far.",
    "The {part} comes in a separate box.",
    "This is my second {thing} in {number} years.",
)
PEOPLE = ("sister", "father", "neighbour", "office", "daughter", "friend")
# How likely each rating is for a middling product.
ODDS = {1: 3, 2: 2, 3: 1, 4: 2, 5: 2}
# How often one remark is favourable, for each rating.
FAVOUR = {1: 0.1, 2: 0.25, 3: 0.5, 4: 0.75, 5: 0.9}


def generate(size: int, seed: int) -> Source:
    rng = random.Random(seed)
    products = [(rng.choice(THINGS), rng.uniform(0.9, 1.7)) for _ in range(size // 40 + 1)]
    reviews = []
    for _ in range(size):
        product = rng.randrange(len(products))
        thing, quality = products[product]
        [stars] = rng.choices(list(ODDS), [odds * quality**n for n, odds in ODDS.items()])
        sentences = [_sentence(rng, thing, FAVOUR[stars]) for _ in range(rng.randint(3, 9))]
        reviews.append(Review(" ".join(sentences), label_of(stars), stars, f"{thing}-{product}"))
    return Source(reviews, scale=5)


def _sentence(rng: random.Random, thing: str, favour: float) -> str:
    pleased, kind = rng.random() < favour, rng.random()
    if kind < 0.25:
        return rng.choice(ASIDES).format(
            thing=thing,
            person=rng.choice(PEOPLE),
            part=rng.choice(PARTS),
            number=rng.randint(2, 30),
        )
    if kind < 0.35:
        return rng.choice(VERDICTS[pleased])
    if kind < 0.55:
        return f"The {_opinion(rng, not pleased)}, but the {_opinion(rng, pleased)}."
    return f"The {_opinion(rng, pleased)}."


def _opinion(rng: random.Random, pleased: bool) -> str:
    denied = rng.random() < 0.3
    words = PRAISE if pleased != denied else BLAME
    [word] = rng.choices(words, [1 / rank for rank in range(1, len(words) + 1)])
    return f"{rng.choice(PARTS)} is {rng.choice(DENIALS if denied else DEGREES)}{word}"
