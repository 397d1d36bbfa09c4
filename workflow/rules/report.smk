"""Scores and verdicts from the stored predictions, then tables, figures and the page."""


use rule ingest as evaluate with:
    input:
        inputs(PLAN.only("evaluate")),
    output:
        directory(PLAN.only("evaluate").folder),
        report(PLAN.results / "scores.csv", category="Scores and verdicts"),
        report(PLAN.results / "claims.csv", category="Scores and verdicts"),
    priority: 0
    resources:
        mem_mb=int(1000 + 0.5 * PLAN.only("evaluate").megabytes),
        cpu_slots=1,


use rule evaluate as tables with:
    input:
        inputs(PLAN.only("tables")),
    output:
        directory(PLAN.only("tables").folder),
        report(directory(PLAN.results / "tables"), patterns=["{table}.csv"], category="Tables"),


use rule evaluate as figures with:
    input:
        inputs(PLAN.only("figures")),
    output:
        directory(PLAN.only("figures").folder),
        report(directory(PLAN.results / "figures"), patterns=["{figure}.svg"], category="Figures"),


use rule evaluate as report with:
    input:
        inputs(PLAN.only("report")),
    output:
        directory(PLAN.only("report").folder),
        PLAN.results / "report.html",
