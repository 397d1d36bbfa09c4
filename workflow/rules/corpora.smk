"""Reviews as rows, and their split into training and test."""


rule ingest:
    input:
        earlier,
    output:
        folder("ingest"),
    threads: 1
    priority: priority
    resources:
        mem_mb=memory(300, 3),
        cpu_slots=1,
    run:
        SESSION.run(output[0], threads)


use rule ingest as split with:
    output:
        folder("split"),
    resources:
        mem_mb=memory(300, 0.5),
        cpu_slots=1,
