"""The inputs and settings of the rules in models.smk and curves.smk."""

from sentilab.models.catalogue import savable

# The fitter for each method of features, and the memory that it takes for each megabyte of text.
FITTERS = {
    "tokens": ("tokens", 4.5),
    "texts": ("texts", 6),
    "ngrams": ("ngrams", 3),
    "language_model": ("language_model", 0.5),
    "encoder": ("encoder", 6),
    **dict.fromkeys(("tfidf", "doc2vec", "transformer"), ("vectors", 4.5)),
}


def base_name(wildcards):
    """A row `-tuned` is its model with another threshold."""
    return wildcards.model if wildcards.model in MODELS else wildcards.model.removesuffix(TUNED)


def model_entry(wildcards):
    return selection(wildcards).model(wildcards.corpus, base_name(wildcards))


def model_features(wildcards):
    return selection(wildcards).features(wildcards.corpus, model_entry(wildcards).features)


def answers_of(wildcards, model, repeat):
    entry = selection(wildcards).model(wildcards.corpus, model)
    makers = {"stack": rules.stack, "psp": rules.psp, "predictions": rules.outside}
    maker = next((each for key, each in makers.items() if getattr(entry, key)), rules.classify)
    return path(maker.output.answers, wildcards, model=model, repeat=repeat)


def fitter_inputs(wildcards):
    entry = model_features(wildcards)
    inputs = {"features": features_of(wildcards, model_entry(wildcards).features)}
    if entry.method == "encoder":
        inputs["texts"] = own_texts(wildcards)
    return inputs


def fitter_spec(wildcards, stage, **settings):
    model, features = model_entry(wildcards), model_features(wildcards)
    fitter = f"sentilab.workflow.fitters.{FITTERS[features.method][0]}.fitter"
    return spec(
        stage,
        fitter,
        model.classifier,
        **model.model_dump(include={"classifier", "options", "order", "top"}, exclude_none=True),
        **settings,
        **(encoder_settings(features) if features.method == "encoder" else {}),
        seed=seed(wildcards),
        fitter=fitter,
    )


def is_validated(wildcards):
    return selection(wildcards).is_validated(wildcards.corpus, wildcards.model)


def inner_features(wildcards):
    if not is_validated(wildcards) or model_features(wildcards).method not in REFITTED:
        return {}
    return {"inner_features": features_of(wildcards, model_entry(wildcards).features, "inner")}


def classify_spec(wildcards):
    held = validation(wildcards) if is_validated(wildcards) else None
    return fitter_spec(wildcards, "classify", grid=model_entry(wildcards).choose, validation=held)


def classifier_memory(wildcards):
    known = memory(400, FITTERS[model_features(wildcards).method][1])(wildcards)
    model = model_entry(wildcards)
    if model.classifier == "sentilab.KernelSVC" and model.options.get("kernel") != "linear":
        # For its cache of the kernel matrix.
        return known + min(1100, corpora(wildcards).size(wildcards.corpus)[0] ** 2 // 250_000)
    return known


def members(wildcards):
    return [answers_of(wildcards, name, wildcards.repeat) for name in model_entry(wildcards).members]


def stack_spec(wildcards):
    return spec("stack", names=model_entry(wildcards).stack)


def outside_file(wildcards, input=None):
    """Snakemake does not compare a param that takes `input`, so the file may move."""
    with plain_errors():
        return existing(model_entry(wildcards).predictions)


def outside_spec(wildcards):
    file = outside_file(wildcards)
    return spec("outside", tracked=[data_digest(file), file.suffixes])


def publish_inputs(wildcards):
    chosen, corpus, name = selection(wildcards), wildcards.corpus, base_name(wildcards)
    with plain_errors():
        chosen.require(corpus, name)
    repeats = range(chosen.repeats(corpus, name))
    return {
        "answers": [answers_of(wildcards, name, repeat) for repeat in repeats],
        "splits": [split_of(wildcards, corpus, repeat) for repeat in repeats],
        "reviews": reviews_of(wildcards, corpus),
    }


def is_savable(chosen, corpus, name):
    return savable(chosen.settings, name, chosen.settings.corpora[corpus].classes)


def publish_spec(wildcards):
    chosen, corpus = selection(wildcards), wildcards.corpus
    return spec(
        "publish",
        model=wildcards.model,
        tuned=wildcards.model not in MODELS,
        pretrained=bool(chosen.encoders(corpus, base_name(wildcards))),
        savable=is_savable(chosen, corpus, base_name(wildcards)),
        source=corpora(wildcards).source(corpus),
    )


def mined_features(wildcards):
    return features_of(wildcards, selection(wildcards).mined(wildcards.corpus))


def curve_spec(stage):
    return lambda wildcards: spec(stage, repeat=int(wildcards.repeat), seed=seed(wildcards))


def labels_curve_spec(wildcards):
    return fitter_spec(wildcards, "labels_curve", name=wildcards.model, repeat=int(wildcards.repeat))


STARTER_CORPORA = ("hotels", "imdb", "uci-sentences", "sst-5")


def starter_raw(wildcards, input=None):
    return [file for corpus in STARTER_CORPORA for file in raw_files(wildcards, corpus)]


def starter_inputs(wildcards):
    starter_raw(wildcards)  # waits for `fetch`, if an archive is yet to come
    return []


def starter_spec(wildcards):
    archives = [raw_digest(wildcards, corpus) for corpus in STARTER_CORPORA]
    return spec("starter", tracked=[*archives, weights_digest(encoder_files.DEFAULT.name)])
