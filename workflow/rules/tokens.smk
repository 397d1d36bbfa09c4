"""Word ids, once for each source and tokenizer."""


use rule ingest as tokenize with:
    output:
        folder("tokenize"),
    threads: threads_by_size
    resources:
        mem_mb=memory(400, 2.5),
        cpu_slots=1,
