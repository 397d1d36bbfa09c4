"""Predictions for every test review."""


use rule ingest as classify with:
    output:
        folder("classify"),
    threads: threads_by_size
    resources:
        mem_mb=memory(1200, 4.5),
        cpu_slots=1,


use rule ingest as curve with:
    output:
        folder("curve"),
    resources:
        mem_mb=memory(400, 4),
        cpu_slots=1,


use rule ingest as telling with:
    output:
        folder("telling"),
    resources:
        mem_mb=memory(400, 2),
        cpu_slots=1,
