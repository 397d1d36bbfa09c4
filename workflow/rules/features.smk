"""Whatever is made before a classifier, once for each corpus and shared by its models.

Features are fitted inside each fold: on {rows} "all" of its training rows or, as "inner", without
the validation rows.
"""


rule tokenize:
    input:
        NO_RECORD,
        texts=rules.ingest.output.texts,
    output:
        tokens=directory("results/{run}/cache/tokens/{source}/{tokenizer}"),
    log:
        "results/{run}/logs/tokenize/{source}.{tokenizer}.log",
    params:
        spec=tokenize_spec,
    threads: threads_by_size
    priority: long_jobs_first(1000)
    resources:
        mem_mb=memory(0, 2.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule ngrams:
    """The n-grams of an inner fold are among these, so it needs no job of its own."""
    input:
        NO_RECORD,
        tokens=own_tokens,
        split=own_split,
    output:
        features=directory("results/{run}/cache/ngrams/{corpus}/{features}/{repeat}"),
    log:
        "results/{run}/logs/ngrams/{corpus}.{features}.{repeat}.log",
    params:
        spec=features_spec,
    threads: threads_by_size
    priority: long_jobs_first(10)
    resources:
        mem_mb=memory(0, 4),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule language_model:
    input:
        NO_RECORD,
        tokens=own_tokens,
        split=own_split,
    output:
        features=directory("results/{run}/cache/language_model/{corpus}/{features}/{repeat}.{rows}"),
    log:
        "results/{run}/logs/language_model/{corpus}.{features}.{repeat}.{rows}.log",
    params:
        spec=features_spec,
    threads: threads_by_size
    priority: long_jobs_first(10)
    resources:
        mem_mb=memory(100, 4),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule tfidf:
    input:
        NO_RECORD,
        tokens=own_tokens,
        split=own_split,
    output:
        features=directory("results/{run}/cache/tfidf/{corpus}/{features}/{repeat}.{rows}"),
    log:
        "results/{run}/logs/tfidf/{corpus}.{features}.{repeat}.{rows}.log",
    params:
        spec=features_spec,
    priority: long_jobs_first(10)
    resources:
        mem_mb=memory(0, 6),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule doc2vec:
    input:
        NO_RECORD,
        tokens=own_tokens,
        split=own_split,
    output:
        features=directory("results/{run}/cache/doc2vec/{corpus}/{features}/{repeat}.{rows}"),
    log:
        "results/{run}/logs/doc2vec/{corpus}.{features}.{repeat}.{rows}.log",
    params:
        spec=features_spec,
    threads: threads_by_size
    priority: long_jobs_first(100)
    resources:
        mem_mb=memory(100, 8),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule transformer:
    input:
        NO_RECORD,
        texts=own_texts,
        split=own_split,
    output:
        features=directory("results/{run}/cache/transformer/{corpus}/{features}/{repeat}.{rows}"),
    log:
        "results/{run}/logs/transformer/{corpus}.{features}.{repeat}.{rows}.log",
    params:
        spec=features_spec,
    priority: long_jobs_first(50)
    resources:
        mem_mb=memory(400, 40),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule encoder:
    """A pretrained encoder is fitted on nothing, so its vectors serve every fold."""
    input:
        NO_RECORD,
        texts=own_texts,
        split=own_split,
    output:
        features="results/{run}/cache/encoder/{corpus}/{features}/{repeat}.parquet",
    log:
        "results/{run}/logs/encoder/{corpus}.{features}.{repeat}.log",
    params:
        spec=encoder_spec,
    threads: 2
    priority: long_jobs_first(200)
    resources:
        mem_mb=memory(800, 2),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)
