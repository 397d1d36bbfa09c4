"""Reviews as rows, and their split into training and test.

A {source} is an archive, a file or a generator. Corpora that differ only in their split share one.
"""


checkpoint fetch:
    """Download the archives and encoders that are missing. What cannot be had is left out."""
    input:
        NO_RECORD,
    output:
        receipt="results/{run}/cache/fetched.json",
    log:
        "results/{run}/logs/fetch/fetch.log",
    params:
        missing=SESSION.missing,
        attempt=SESSION.started,  # a failed download is tried again in each run
    localrule: True
    run:
        SESSION.fetch(output.receipt, log[0])


rule ingest:
    """Raw files count by the digest in the spec, so moving or touching them reruns nothing."""
    input:
        NO_RECORD,
        unpack(ingest_inputs),
    output:
        reviews="results/{run}/cache/reviews/{source}/reviews.parquet",
        texts="results/{run}/cache/reviews/{source}/texts.parquet",
    log:
        "results/{run}/logs/ingest/{source}.log",
    params:
        spec=ingest_spec,
        raw=ingest_raw,
    priority: long_jobs_first(1000)
    resources:
        mem_mb=memory(0, 4),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule split:
    input:
        NO_RECORD,
        unpack(split_inputs),
    output:
        split="results/{run}/cache/splits/{corpus}/{repeat}.parquet",
        audit="results/{run}/cache/splits/{corpus}/{repeat}.json",
    log:
        "results/{run}/logs/split/{corpus}.{repeat}.log",
    params:
        spec=split_spec,
    priority: long_jobs_first(1000)
    resources:
        mem_mb=memory(0, 0.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)
