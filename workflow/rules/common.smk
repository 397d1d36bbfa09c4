"""How a rule looks up its job in the plan."""


def folder(rule):
    return directory(f"{PLAN.results}/cache/{rule}/{{job}}")


def inputs(job):
    return [ancient(str(earlier.folder)) for earlier in job.after]


def earlier(wildcards):
    return inputs(PLAN[wildcards.job])


def priority(wildcards):
    return PLAN.priority(wildcards.job)


def memory(base, per_megabyte):
    """In MB: a base, and so much for each megabyte of the corpus's text."""
    return lambda wildcards: int(base + per_megabyte * PLAN[wildcards.job].megabytes)


def threads_by_size(wildcards):
    return 1 if PLAN[wildcards.job].megabytes < 20 else 2


wildcard_constraints:
    job=r"[^/]+",
