import numpy as np
import pytest

import sentilab
from sentilab.classifiers.head import Head
from sentilab.features.encoder import Remembering, open_encoder
from sentilab.features.encoder_excerpts import Excerpts
from sentilab.models import starter_glance

STOP, PLAIN, OPINION = range(3)
EXCERPTS = Excerpts(opinion=np.array([0, 0, 1.0]), stops=np.array([True, False, False]))


def test_an_opinion_is_taken_with_its_sentence():
    plot, opinion = [PLAIN] * 5 + [STOP], [PLAIN, OPINION, PLAIN, STOP, STOP]
    assert EXCERPTS.take(plot * 50 + opinion + plot * 50, 11) == opinion + plot
    assert EXCERPTS.take(plot + opinion, 11) == plot + opinion


def test_a_text_without_opinions_or_stops_keeps_its_start_and_end():
    taken = Excerpts(np.zeros(960), np.zeros(960, bool)).take(list(range(960)), 64)
    assert taken == [*range(32), *range(928, 960)]


@pytest.mark.parametrize("mark", ["", "▁", "Ġ"])
def test_opinion_spreads_to_similar_words(mark):
    words = ["good", "splendid", ".", *map(str, range(997))]
    embeddings = np.random.default_rng(0).normal(size=(1000, 64))
    embeddings[1] += 2 * embeddings[0]
    excerpts = Excerpts.of({mark + word: row for row, word in enumerate(words)}, embeddings)
    assert np.flatnonzero(excerpts.opinion == 1).tolist() == [0, 1]
    assert np.flatnonzero(excerpts.stops).tolist() == [2]


def test_the_real_encoder_finds_a_verdict_amid_the_plot(real):
    plot, verdict = "Then he drives to the station. " * 60, "The acting is dreadful."
    long, short = real.token_ids([f"{plot}{verdict} {plot}", verdict], window=32)
    assert set(short) <= set(long)
    (phrases,) = sentilab.load("starter").explain([f"{plot}{verdict} {plot}"])
    assert list(phrases.negative) == ["the acting is dreadful"]


def test_only_a_long_text_that_leaves_the_head_unsure_is_read_again(tiny, texts, monkeypatch):
    monkeypatch.setattr(starter_glance, "GLANCE", 8)
    encoder, (sure, unsure) = open_encoder(tiny), (" ".join(texts[k : k + 3]) for k in (0, 3))
    batch = [sure, unsure, "bad"]
    glances = encoder.encode(batch, 8)
    head = Head(np.linalg.pinv(glances) @ [[0, 9], [0, 0], [0, 0]], np.zeros(2))
    remembering = Remembering(encoder)
    vectors = starter_glance.Glancing(remembering, head).encode(batch)
    assert np.array_equal(vectors, [glances[0], *encoder.encode(batch[1:])])
    assert [text for text, window in remembering.known if window > 8] == [unsure]
