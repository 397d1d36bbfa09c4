"""The inputs and settings of the rules in features.smk."""

from sentilab.features import encoder_files

SEEDED = ("doc2vec", "transformer")
REFITTED = (*SEEDED, "tfidf", "language_model")  # for an inner fold


def tokens_of(wildcards, tokenizer):
    source = corpora(wildcards).source(wildcards.corpus)
    return path(rules.tokenize.output.tokens, wildcards, source=source, tokenizer=tokenizer)


def features_of(wildcards, name, rows="all"):
    """The features of this name, for the wildcards' corpus and repeat.

    Those on which the seed has no bearing serve all repeats.
    """
    entry, known = selection(wildcards).features(wildcards.corpus, name), corpora(wildcards)
    if entry.method == "texts" or (entry.method == "encoder" and not entry.ahead):
        return texts_of(wildcards, wildcards.corpus)
    if entry.method == "tokens":
        return tokens_of(wildcards, entry.tokenizer)
    if entry.method == "encoder":
        random = known.has_random_rows(wildcards.corpus)
    else:
        random = rows == "inner" or entry.method in SEEDED
        random = random or known.has_random_split(wildcards.corpus)
    output = getattr(rules, entry.method).output.features
    return path(output, wildcards, features=name, rows=rows, repeat=wildcards.repeat if random else 0)


def features_entry(wildcards):
    return selection(wildcards).features(wildcards.corpus, wildcards.features)


def own_tokens(wildcards):
    return tokens_of(wildcards, features_entry(wildcards).tokenizer)


def own_texts(wildcards):
    return texts_of(wildcards, wildcards.corpus)


def tokenize_spec(wildcards):
    return spec("tokenize", **SESSION.settings.tokenizers[wildcards.tokenizer].arguments)


def features_spec(wildcards):
    entry, settings = features_entry(wildcards), {}
    if entry.method == "language_model":
        settings["sentence_thresholds"] = sentence_thresholds(wildcards)
    if entry.method in SEEDED:
        settings["seed"] = seed(wildcards)
    if entry.method in REFITTED:
        settings["validation"] = validation(wildcards) if wildcards.rows == "inner" else None
    return spec(entry.method, getattr(entry, "transformer", None), **entry.arguments, **settings)


def sentence_thresholds(wildcards):
    """Each that some model has on these features, or tries."""
    thresholds = []
    for model in (selection(wildcards).model(wildcards.corpus, name) for name in MODELS):
        if model.features == wildcards.features:
            fixed = model.options.get("sentence_threshold", 0)
            thresholds += model.choose.get("sentence_threshold", [fixed])
    return sorted(set(map(str, thresholds)))


@cache
def weights_digest(encoder):
    with plain_errors():
        return encoder_files.fetch(encoder).digest


def encoder_settings(entry):
    return {"encoder": entry.encoder, "tracked": weights_digest(entry.encoder)}


def encoder_spec(wildcards):
    return spec("encoder", **encoder_settings(features_entry(wildcards)))
