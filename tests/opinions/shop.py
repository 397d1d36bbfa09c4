"""Generated reviews of phones, whose opinion of each part is known."""

import random

import pandas as pd

PARTS = {
    "battery": ("battery", "battery", "battery life"),
    "screen": ("screen", "screen", "display"),
    "speaker": ("speaker", "speakers"),
    "lens": ("lens",),
    "price": ("price", "price", "cost"),
}
VERDICTS = ("awful", "poor", "dreadful", "useless"), ("great", "superb", "lovely", "excellent")
FORMS = (
    "The {0} is {1}.",
    "The {0} was really {1}.",
    "Its {0} is {1}, I think.",
    "Such a {1} {0}!",
)
ASIDES = ("I bought this phone for my sister.", "It came on Monday.", "We got this phone in May.")


def export(size, seed, positive=0.7, faults=(), product="alpha", day="2024-01-15"):
    """Each review judges three parts, mostly as its stars do. `faults` are always criticised."""
    rng, rows = random.Random(seed), []
    for _ in range(size):
        pleased, sentences, judged = rng.random() < positive, [rng.choice(ASIDES)], {}
        for part in rng.sample(list(PARTS), 3):
            judged[part] = part not in faults and (rng.random() < 0.88) == pleased
            words = rng.choice(PARTS[part]), rng.choice(VERDICTS[judged[part]])
            sentences.append(rng.choice(FORMS).format(*words))
        rng.shuffle(sentences)
        stars = rng.choice([4, 5] if pleased else [1, 2])
        rows.append({"product": product, "day": day, "text": " ".join(sentences), "stars": stars})
        rows[-1] |= judged
    table = pd.DataFrame(rows)
    reviews = table[["product", "day", "text", "stars"]].copy()
    reviews.attrs["likes"] = {part: [row[part] for row in rows if part in row] for part in PARTS}
    return reviews


def joined(*exports):
    return pd.DataFrame([row for each in exports for row in each.to_dict("records")])
