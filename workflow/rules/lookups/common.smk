"""What all rules share.

A rule's param `spec` holds its settings, a digest of its stage's code, and the versions of the
libraries that this code imports. Snakemake reruns the job when that changes.
"""

import re
from functools import cache

from sentilab.config.corpora import seed_of
from sentilab.config.selection import TUNED
from sentilab.workflow.digests import data_digest, digest, spec
from sentilab.workflow.session import SAMPLE, plain_errors

# An input of all rules, which reruns any job that Snakemake has no record of. See workflow/trust.py
# in the package.
NO_RECORD = ".snakemake/rerun-jobs-without-a-record"

# On a cluster, a job's memory also holds two Snakemake processes and the fork server.
START_UP_MB = 600


def any_of(names):
    return "|".join(map(re.escape, names))


MODELS = SESSION.settings.models


wildcard_constraints:
    run=any_of([SESSION.settings.name, SAMPLE]),
    corpus=any_of(SESSION.settings.corpora),
    features=any_of(SESSION.settings.features),
    tokenizer=any_of(SESSION.settings.tokenizers),
    model=any_of([*MODELS, *(name + TUNED for name in MODELS if MODELS[name].tuned)]),
    source=r"[^/]+",
    repeat=r"\d+",
    rows="all|inner",


def selection(wildcards):
    """Which models run on which corpora, in the run that the wildcards name."""
    return SESSION.select(wildcards.run)


def corpora(wildcards):
    return selection(wildcards).corpora


def seed(wildcards):
    return seed_of(SESSION.settings.seed, int(wildcards.repeat))


def validation(wildcards):
    return {"share": SESSION.settings.validation, "seed": seed(wildcards)}


def path(output, wildcards, **changes):
    """Another rule's output, for these wildcards."""
    return output.format(**dict(wildcards.items()) | changes)


def paths(output, wildcards, **lists):
    return expand(output, **dict(wildcards.items()) | lists)


def megabytes(wildcards):
    corpus = wildcards.get("corpus") or corpora(wildcards).of_source(wildcards.source)
    return corpora(wildcards).size(corpus)[1]


def memory(base, per_megabyte):
    """In MB: a base, and so much for each megabyte of the corpus's text."""
    return lambda wildcards: int(START_UP_MB + base + per_megabyte * megabytes(wildcards))


def threads_by_size(wildcards):
    return 1 if megabytes(wildcards) < 20 else 2


def long_jobs_first(effort):
    """So that no core is left idle at the end, waiting for one."""
    return lambda wildcards: int(effort * (10 + megabytes(wildcards)))
