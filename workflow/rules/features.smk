"""Whatever is fitted before a classifier, once for each corpus and shared by its models."""


use rule ingest as ngrams with:
    output:
        folder("ngrams"),
    threads: threads_by_size
    resources:
        mem_mb=memory(400, 4),
        cpu_slots=1,


use rule ingest as language_model with:
    output:
        folder("language_model"),
    threads: threads_by_size
    resources:
        mem_mb=memory(500, 4),
        cpu_slots=1,


use rule ingest as tfidf with:
    output:
        folder("tfidf"),
    resources:
        mem_mb=memory(400, 6),
        cpu_slots=1,


use rule ingest as doc2vec with:
    output:
        folder("doc2vec"),
    threads: threads_by_size
    resources:
        mem_mb=memory(500, 8),
        cpu_slots=1,
