"""Each model's scores for every test review: a job for each repeat, and one to gather them."""


rule classify:
    input:
        NO_RECORD,
        unpack(fitter_inputs),
        unpack(inner_features),
        split=own_split,
    output:
        answers="results/{run}/cache/classify/{corpus}/{model}/{repeat}.parquet",
    log:
        "results/{run}/logs/classify/{corpus}.{model}.{repeat}.log",
    params:
        spec=classify_spec,
    threads: threads_by_size
    priority: long_jobs_first(2)
    resources:
        mem_mb=classifier_memory,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule stack:
    input:
        NO_RECORD,
        members=members,
        split=own_split,
    output:
        answers="results/{run}/cache/stack/{corpus}/{model}/{repeat}.parquet",
    log:
        "results/{run}/logs/stack/{corpus}.{model}.{repeat}.log",
    params:
        spec=stack_spec,
    resources:
        mem_mb=memory(0, 0.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule psp:
    input:
        NO_RECORD,
        base=lambda wildcards: members(wildcards)[0],
        tokens=lambda wildcards: tokens_of(wildcards, "words"),
        split=own_split,
    output:
        answers="results/{run}/cache/psp/{corpus}/{model}/{repeat}.parquet",
    log:
        "results/{run}/logs/psp/{corpus}.{model}.{repeat}.log",
    params:
        spec=lambda wildcards: spec("psp"),
    priority: long_jobs_first(2)
    resources:
        mem_mb=memory(400, 4.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule outside:
    """Predictions that were made elsewhere. Their file is tracked like raw data."""
    input:
        NO_RECORD,
        texts=own_texts,
        split=own_split,
    output:
        answers="results/{run}/cache/outside/{corpus}/{model}/{repeat}.parquet",
    log:
        "results/{run}/logs/outside/{corpus}.{model}.{repeat}.log",
    params:
        spec=outside_spec,
        raw=outside_file,
    resources:
        mem_mb=memory(0, 3),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule publish:
    input:
        NO_RECORD,
        unpack(publish_inputs),
    output:
        predictions="results/{run}/predictions/{corpus}/{model}.parquet",
        facts="results/{run}/cache/facts/{corpus}/{model}.json",
    log:
        "results/{run}/logs/publish/{corpus}.{model}.log",
    params:
        spec=publish_spec,
    localrule: True
    resources:
        mem_mb=memory(0, 0.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule starter_head:
    """The head that ships in the package as `starter`. No other rule needs it."""
    input:
        NO_RECORD,
        starter_inputs,
    output:
        head="results/{run}/starter.npz",
    log:
        "results/{run}/logs/starter_head/starter_head.log",
    params:
        spec=starter_spec,
        raw=starter_raw,
    threads: 2
    resources:
        mem_mb=START_UP_MB + 2000,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule starter:
    input:
        expand(rules.starter_head.output.head, run=SESSION.settings.name),
    localrule: True
