"""Classifiers fitted again on more reviews or features, and the n-grams that say most."""


rule learning_curve:
    input:
        NO_RECORD,
        features=mined_features,
        split=own_split,
    output:
        sweep="results/{run}/cache/learning_curve/{corpus}/{repeat}.parquet",
    log:
        "results/{run}/logs/learning_curve/{corpus}.{repeat}.log",
    params:
        spec=curve_spec("learning_curve"),
    priority: long_jobs_first(4)
    resources:
        mem_mb=memory(0, 3),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule selection_curve:
    input:
        NO_RECORD,
        features=mined_features,
        split=own_split,
    output:
        sweep="results/{run}/cache/selection_curve/{corpus}/{repeat}.parquet",
    log:
        "results/{run}/logs/selection_curve/{corpus}.{repeat}.log",
    params:
        spec=curve_spec("selection_curve"),
    priority: long_jobs_first(4)
    resources:
        mem_mb=memory(0, 3),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule labels_curve:
    input:
        NO_RECORD,
        unpack(fitter_inputs),
        split=own_split,
    output:
        sweep="results/{run}/cache/labels_curve/{corpus}/{model}/{repeat}.parquet",
    log:
        "results/{run}/logs/labels_curve/{corpus}.{model}.{repeat}.log",
    params:
        spec=labels_curve_spec,
    priority: long_jobs_first(4)
    resources:
        mem_mb=classifier_memory,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule top_ngrams:
    input:
        NO_RECORD,
        features=mined_features,
        split=own_split,
    output:
        top="results/{run}/cache/top_ngrams/{corpus}/{repeat}.parquet",
    log:
        "results/{run}/logs/top_ngrams/{corpus}.{repeat}.log",
    params:
        spec=lambda wildcards: spec("top_ngrams"),
    priority: long_jobs_first(4)
    resources:
        mem_mb=memory(0, 1.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)
