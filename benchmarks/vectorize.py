"""One side of the n-gram comparison, in a process of its own so that its memory can be measured.

`python -m benchmarks.vectorize ours|peer FILE` prints the seconds, the megabytes that it added to
the process, and a digest of the n-grams with their document counts.
"""

import hashlib
import re
import sys
import time
from pathlib import Path

import psutil
from sklearn.feature_extraction.text import CountVectorizer

from sentilab import NgramVectorizer

if __name__ == "__main__":
    texts = Path(sys.argv[2]).read_text(encoding="utf-8").split("\n")
    vectorizer = NgramVectorizer(order=6, min_df=20)
    if sys.argv[1] == "peer":  # it gets texts that are already tokenized
        options = {"tokenizer": str.split, "token_pattern": None, "lowercase": False}
        vectorizer = CountVectorizer(ngram_range=(1, 6), min_df=20, binary=True, **options)
    vectorizer.fit_transform(texts[:100])
    before, started = psutil.Process().memory_info().rss / 2**20, time.perf_counter()
    matrix = vectorizer.fit_transform(texts)
    seconds = time.perf_counter() - started
    peak = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]
    added = int(peak) / 2**10 - before
    counts = matrix.getnnz(axis=0).tolist()
    features = sorted(zip(vectorizer.get_feature_names_out(), counts, strict=True))
    print(seconds, added, hashlib.sha256(repr(features).encode()).hexdigest())
