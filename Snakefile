"""From raw reviews to a report.

The settings (config.yaml, and yours over it) become a plan of jobs. Each job fills one folder,

    results/<name>/cache/<rule>/<job>.<stamp>/

whose stamp is a digest of its settings, its code, its libraries' versions and the stamps of the
jobs before it. A job runs exactly when its folder is missing, and file times play no part.
"""

from sentilab.pipeline.session import Session

SESSION = Session.open(workflow, config)
PLAN = SESSION.plan


rule all:
    input:
        [str(job.folder) for job in PLAN.jobs if job.published],
        [str(PLAN.results / name) for job in PLAN.jobs for name in job.published],
    localrule: True


include: "workflow/rules/common.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/tokens.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/classify.smk"
include: "workflow/rules/report.smk"


onstart:
    SESSION.start()


onsuccess:
    SESSION.succeed()


onerror:
    SESSION.fail()
