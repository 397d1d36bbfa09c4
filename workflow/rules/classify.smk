"""Predictions for every test review."""

# What a classifier holds in memory depends on what it reads.
PER_MEGABYTE = {"classify_likelihoods": 2, "classify_ngrams": 2.3, "stack": 0.5}


def classifier_memory(wildcards):
    return memory(700, PER_MEGABYTE.get(PLAN[wildcards.job].stage, 4.5))(wildcards)


use rule ingest as classify with:
    output:
        folder("classify"),
    threads: threads_by_size
    resources:
        mem_mb=classifier_memory,
        cpu_slots=1,


use rule ingest as curve with:
    output:
        folder("curve"),
    resources:
        mem_mb=memory(400, 3),
        cpu_slots=1,


use rule ingest as telling with:
    output:
        folder("telling"),
    resources:
        mem_mb=memory(400, 1.5),
        cpu_slots=1,
