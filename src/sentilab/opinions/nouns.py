"""Which terms name a thing, told by where they stand. Only Chinese has a tagger."""

import numpy as np

from sentilab.kernels import Array
from sentilab.opinions import lexicon
from sentilab.opinions.terms import FEWEST_USES, NONE, Usage, holds
from sentilab.opinions.words import jieba


def common_nouns(usage: Usage, is_opinion: Array) -> Array:
    """For each term, whether it is a noun and no name."""
    used = usage.is_content & (usage.counts >= FEWEST_USES)
    if usage.language.code in lexicon.ARTICLES:
        nouns = _follows_articles(usage, is_opinion)
    elif usage.language.code == "zh":
        nouns = _tagged_as_noun(usage, used)
    else:
        nouns = (usage.rate(_is_subject(usage)) > 0.25) & ~is_opinion
    return nouns & used & ~_is_name(usage)


def judged(usage: Usage, is_opinion: Array) -> Array:
    """For each use, whether it is as in "the lens is...", "great lens" or "the lens and..."."""
    before, after = (usage.neighbours(step, usage.is_content) for step in (-1, +1))
    if usage.language.code not in lexicon.ARTICLES:
        return _paired(usage) & ((before == NONE) | holds(is_opinion, before))
    last = usage.neighbours(+1) == NONE
    article = usage.beside(-1, lexicon.ARTICLES[usage.language.code])
    return (
        usage.beside(+1, lexicon.COPULAS)
        | (last & holds(is_opinion, usage.neighbours(-1)))
        | (last & article & (usage.words.lengths[usage.fragment] == 2))
        | (_paired(usage) & holds(is_opinion, after))
    )


def is_the_product(usage: Usage, nouns: Array) -> Array:
    """What is called "this hotel" is under review, and no topic of the review."""
    pointed_at = usage.rate(usage.beside(-1, lexicon.DEMONSTRATIVES))
    times = pointed_at * usage.counts * nouns
    commonest = np.argsort(-usage.counts * nouns)[:20]
    usual = np.median(pointed_at[commonest[nouns[commonest]]]) if nouns.any() else 0
    often = (pointed_at > 0.12) | ((times == times.max()) & (pointed_at > 0.04))
    return often & (pointed_at > 3 * usual) & (times >= FEWEST_USES)


def _paired(usage: Usage) -> Array:
    """For each use, whether its fragment has just one other content word."""
    return np.bincount(usage.fragment, usage.is_content[usage.ids])[usage.fragment] == 2


def _is_subject(usage: Usage) -> Array:
    """For each use, whether it comes first and more is said of it."""
    first = usage.neighbours(-1, usage.is_content) == NONE
    return first & (usage.neighbours(+1, usage.is_content) != NONE)


def _follows_articles(usage: Usage, is_opinion: Array) -> Array:
    """A noun ends the phrase that an article or a verdict opens; an adjective does not."""
    before, after = usage.neighbours(-1), usage.neighbours(+1)
    article = usage.beside(-1, lexicon.ARTICLES[usage.language.code])
    if usage.language.code != "en":  # where adjectives may follow, only the article tells
        return usage.rate(article) > 0.3
    closed = ~holds(usage.is_content, after)
    inflected = np.array([term[-1].endswith(("ly", "ed")) for term in usage.terms], bool)
    opened = article | (np.roll(article, 1) & holds(usage.is_content, before))
    plain = usage.rate((opened & closed) | usage.beside(+1, lexicon.COPULAS))
    described = usage.rate(
        (holds(is_opinion, before) & closed) | (article & holds(is_opinion, after))
    )
    terse = usage.rate(_paired(usage) & (holds(is_opinion, before) | holds(is_opinion, after)))
    nouns = (plain > 0.2) | ((plain > 0.1) & (plain + described > 0.4))
    nouns |= (terse > 0.6) & ~is_opinion
    return nouns & (~inflected | (usage.rate(article) > 0.15))  # "the speed", but not "perfectly"


def _tagged_as_noun(usage: Usage, asked: Array) -> Array:
    """A verb counts if it is mostly the subject: 散热 (to cool) is also the cooling."""
    subject = usage.rate(_is_subject(usage) & _paired(usage)) > 0.2
    nouns = np.zeros(len(asked), bool)
    for term in np.flatnonzero(asked):
        tags = {tag for stem in usage.terms[term] for _, tag in jieba().tag(stem)}
        verbal = tags == {"v"} and subject[term] and len(usage.terms[term][0]) > 1
        nouns[term] = verbal or tags <= {"n", "vn", "nz", "an"}
    return nouns


def _is_name(usage: Usage) -> Array:
    """Brands and places keep their capital inside a sentence, as in German all nouns do."""
    if usage.language.code == "de":
        return np.zeros(len(usage.terms), bool)
    odd = [word.istitle() or any(map(str.isdigit, word)) for word in usage.words.words]
    inside = usage.neighbours(-1) != NONE
    marked = np.array(odd, bool)[usage.first_words]
    return usage.rate(marked & inside) > 0.5 * usage.rate(inside)
