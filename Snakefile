"""From raw reviews to a report.

    fetch → ingest → split ───────────┐
                   → tokenize → features → classify → publish → score → judge → table  → report
                                                                               → figure ↗

Everything goes under results/{run}/, and whatever is there can be asked for by its path:

    report.html  scores.csv  claims.csv  best.model
    tables/{table}.csv  figures/{figure}.png  predictions/{corpus}/{model}.parquet
    cache/     all that is on the way to those
    logs/{rule}/

The files in workflow/rules/ hold the rules; those in its lookups/, the functions that tell each
rule its inputs and settings.
"""

from sentilab.workflow.session import Session

SESSION = Session(
    workflow,
    config,
    home=Path(str(workflow.current_basedir)),
    await_downloads=lambda: checkpoints.fetch.get(run=SESSION.settings.name),
)


include: "workflow/rules/lookups/common.smk"
include: "workflow/rules/lookups/corpora.smk"
include: "workflow/rules/lookups/features.smk"
include: "workflow/rules/lookups/models.smk"
include: "workflow/rules/lookups/report.smk"


rule all:
    input:
        everything,
    localrule: True
    default_target: True


include: "workflow/rules/corpora.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/curves.smk"
include: "workflow/rules/report.smk"


if workflow.is_main_process:
    SESSION.distrust(rules.fetch.input[0])


onstart:
    SESSION.start()


onsuccess:
    SESSION.succeed()


onerror:
    SESSION.fail()
