"""The inputs and settings of the rules in report.smk."""

from sentilab.report.contents import Outline, figure_names, table_names


def everything(wildcards):
    """All that a run publishes, so that whatever is deleted is made again."""
    run = SESSION.default_run()
    chosen = SESSION.select(run)
    return [
        *expand([rules.judge.output.scores, rules.judge.output.claims], run=run),
        *(
            file
            for corpus in chosen.scored
            for file in expand(
                rules.publish.output.predictions, run=run, corpus=corpus, model=rows_of(run, corpus)
            )
        ),
        *expand(rules.table.output[:3], run=run, table=table_names(outline(run))),
        *expand(rules.figure.output[:3], run=run, figure=figure_names(outline(run))),
        *(expand(rules.best_model.output.model, run=run) if leaves_a_model(run) else ()),
        *expand(rules.report.output.page, run=run),
    ]


def scored(run):
    with plain_errors():
        return SESSION.select(run).scored


def rows_of(run, corpus):
    chosen = SESSION.select(run)
    return chosen.rows(corpus, chosen.models(corpus))


def rows_by_study(run, corpus):
    chosen = SESSION.select(run)
    return {study: chosen.rows(corpus, names) for study, names in chosen.studies(corpus).items()}


def papers_on(run, names):
    studies = {study for corpus in names for study in SESSION.select(run).studies(corpus)}
    return {study: paper for study, paper in SESSION.papers.items() if study in studies}


def mined_corpora(run):
    return [corpus for corpus in scored(run) if SESSION.select(run).mined(corpus)]


@cache
def outline(run):
    chosen, names = SESSION.select(run), scored(run)
    models = {}
    for corpus in names:
        for study, rows in rows_by_study(run, corpus).items():
            models.setdefault(study, {})[corpus] = rows
    return Outline(
        models=models,
        own=set(filter(chosen.corpora.is_own, names)),
        synthetic=set(filter(chosen.corpora.is_synthetic, names)),
        graded={corpus for corpus in names if chosen.corpora[corpus].classes != 2},
        mined=set(mined_corpora(run)),
        sweeps={corpus: chosen.sweeps(corpus) for corpus in names},
        papers=papers_on(run, names),
    )


def score_inputs(wildcards):
    chosen, corpus = selection(wildcards), wildcards.corpus
    repeats, rows = range(chosen.corpora.repeats(corpus)), rows_of(wildcards.run, corpus)
    curves = {"training": rules.learning_curve, "selection": rules.selection_curve}
    sweeps = [
        file
        for kind in chosen.sweeps(corpus)
        if kind in curves
        for file in paths(curves[kind].output.sweep, wildcards, repeat=repeats)
    ]
    for model in chosen.on_labels_curve(corpus):
        own_repeats = range(chosen.repeats(corpus, model))
        sweeps += paths(rules.labels_curve.output.sweep, wildcards, model=model, repeat=own_repeats)
    return {
        "splits": [split_of(wildcards, corpus, repeat) for repeat in repeats],
        "audit": path(rules.split.output.audit, wildcards, repeat=0),
        "predictions": paths(rules.publish.output.predictions, wildcards, model=rows),
        "facts": paths(rules.publish.output.facts, wildcards, model=rows),
        "sweeps": sweeps,
    }


def score_spec(wildcards):
    known, corpus, settings = corpora(wildcards), wildcards.corpus, SESSION.settings
    entry = settings.corpora[corpus]
    return spec(
        "score",
        **settings.statistics.model_dump(),
        seed=settings.seed,
        corpus=corpus,
        about={
            "about": entry.about,
            "citation": settings.archives[entry.archive].citation if entry.archive else "",
            "own": known.is_own(corpus),
            "synthetic": known.is_synthetic(corpus),
        },
        studies=rows_by_study(wildcards.run, corpus),
        papers=papers_on(wildcards.run, [corpus]),
    )


def all_scored(wildcards):
    return paths(rules.score.output.scored, wildcards, corpus=scored(wildcards.run))


def judge_spec(wildcards):
    names = scored(wildcards.run)
    return spec("judge", papers=papers_on(wildcards.run, names), tracked=names)


def all_top_ngrams(wildcards):
    names = mined_corpora(wildcards.run)
    return paths(rules.top_ngrams.output.top, wildcards, corpus=names, repeat=0)


def exhibit_spec(kind, names):
    def of_exhibit(wildcards):
        name, known = wildcards.get(kind), names(outline(wildcards.run))
        with plain_errors():
            if name not in known:
                raise SentilabError(f"This run has no {kind} {name!r}. It has {', '.join(known)}.")
        return spec(kind, **{kind: name}, mined=mined_corpora(wildcards.run))

    return of_exhibit


def leaves_a_model(run):
    chosen = SESSION.select(run)
    corpus = chosen.settings.best_model
    return corpus in scored(run) and any(is_savable(chosen, corpus, n) for n in chosen.models(corpus))


def encoded_ahead(wildcards):
    """The name and the encoder of `hybrid`'s features, if the study stores their vectors."""
    chosen, corpus = selection(wildcards), SESSION.settings.best_model
    if leaves_a_model(wildcards.run) and "hybrid" in chosen.models(corpus):
        name = chosen.model(corpus, "hybrid").features
        if getattr(entry := chosen.features(corpus, name), "ahead", False):
            return name, entry.encoder
    return None, None


def best_model_vectors(wildcards):
    corpus, (name, _) = SESSION.settings.best_model, encoded_ahead(wildcards)
    if name is None:
        return {}
    vectors = path(rules.encoder.output.features, wildcards, corpus=corpus, features=name, repeat=0)
    return {"vectors": vectors, "texts": texts_of(wildcards, corpus)}


def best_model_raw(wildcards, input):
    return raw_files(wildcards, SESSION.settings.best_model)


def best_model_spec(wildcards):
    settings = selection(wildcards).settings
    with plain_errors():
        if not leaves_a_model(wildcards.run):
            raise SentilabError("best.model needs the setting best_model, and a model to save.")
    return spec(
        "best_model",
        corpus=settings.best_model,
        encoder=encoded_ahead(wildcards)[1],
        settings=settings.model_dump(exclude_unset=True),
    )


def report_inputs(wildcards):
    contents = outline(wildcards.run)
    figures = figure_names(contents)
    inputs = {
        "tables": paths(rules.table.output.caption, wildcards, table=table_names(contents)),
        "figures": paths(rules.figure.output.svg, wildcards, figure=figures),
        "captions": paths(rules.figure.output.caption, wildcards, figure=figures),
    }
    if leaves_a_model(wildcards.run):
        inputs["best"] = path(rules.best_model.output.about, wildcards)
    return inputs


def report_spec(wildcards):
    return spec(
        "report",
        name=wildcards.run,
        left_out=SESSION.left_out(wildcards.run),
        settings=selection(wildcards).settings.model_dump(exclude_unset=True),
    )
