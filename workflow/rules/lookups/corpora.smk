"""The inputs and settings of the rules in corpora.smk."""

from sentilab.config.survey import existing
from sentilab.errors import SentilabError


def texts_of(wildcards, corpus):
    return path(rules.ingest.output.texts, wildcards, source=corpora(wildcards).source(corpus))


def reviews_of(wildcards, corpus):
    return path(rules.ingest.output.reviews, wildcards, source=corpora(wildcards).source(corpus))


def split_of(wildcards, corpus, repeat):
    """A split that does not depend on the seed serves all repeats."""
    repeat = repeat if corpora(wildcards).has_random_split(corpus) else 0
    return path(rules.split.output.split, wildcards, corpus=corpus, repeat=repeat)


def own_split(wildcards):
    return split_of(wildcards, wildcards.corpus, wildcards.repeat)


def raw_files(wildcards, corpus):
    """An archive, or a user's file and any test file."""
    entry = SESSION.settings.corpora[corpus]
    with plain_errors():
        if entry.archive and (lack := selection(wildcards).lack(corpus)):
            raise SentilabError(f"{corpus} cannot be had: {lack}.")
        if entry.archive:
            return [corpora(wildcards).archive_path(entry.archive)]
        return [existing(name) for name in (entry.path, entry.test_path) if name]


def raw_digest(wildcards, corpus):
    """Of what the reviews come from: its content, and not its place or time."""
    entry = SESSION.settings.corpora[corpus]
    if entry.generate:
        return digest([entry.generate, SESSION.settings.seed])
    if entry.test_on:
        return digest([raw_digest(wildcards, part) for part in corpora(wildcards).parts(corpus)])
    first, *others = map(data_digest, raw_files(wildcards, corpus))
    return digest([first, *others]) if others else first


def ingest_inputs(wildcards):
    corpus = corpora(wildcards).of_source(wildcards.source)
    raw_files(wildcards, corpus)  # waits for `fetch`, if the archive is yet to come
    parts = corpora(wildcards).parts(corpus)
    if len(parts) == 1:
        return {}
    return {"tested": texts_of(wildcards, parts[0]), "trained": texts_of(wildcards, parts[1])}


def ingest_raw(wildcards, input):
    """Snakemake does not compare a param that takes `input`, so the files may move."""
    return raw_files(wildcards, corpora(wildcards).of_source(wildcards.source))


def ingest_spec(wildcards):
    corpus = corpora(wildcards).of_source(wildcards.source)
    entry, content = SESSION.settings.corpora[corpus], raw_digest(wildcards, corpus)
    if entry.archive:
        archive = SESSION.settings.archives[entry.archive]
        expected = {"reader": archive.reader, "expected": archive.reviews}
        return spec("ingest_archive", archive.reader, **expected, digest=content)
    if entry.path:
        suffixes = [file.suffixes for file in raw_files(wildcards, corpus)]
        return spec("ingest_file", reading=entry.reading, digest=content, tracked=suffixes)
    if entry.generate:
        return spec("ingest_sample", size=entry.generate, seed=SESSION.settings.seed, digest=content)
    return spec("ingest_pair", digest=content)


def split_inputs(wildcards):
    inputs = {"reviews": reviews_of(wildcards, wildcards.corpus)}
    parts = corpora(wildcards).parts(wildcards.corpus)
    for side, part in zip(("tested", "trained"), parts) if len(parts) == 2 else ():
        inputs[side] = split_of(wildcards, part, wildcards.repeat)
    return inputs


def split_spec(wildcards):
    known, name = corpora(wildcards), wildcards.corpus
    entry, method = known[name], known.method(name)
    if method == "transfer":
        return spec("split", method=method)
    sizes = {"folds": {"folds"}, "holdout": {"test_share"}}.get(method, set())
    return spec(
        "split",
        method=method,
        **entry.model_dump(include={"classes", *sizes}),
        draw=entry.draw and entry.draw.model_dump(exclude_none=True),
        separate=known.keeps_apart(name),
        seed=seed(wildcards) if known.has_random_split(name) else 0,
    )
