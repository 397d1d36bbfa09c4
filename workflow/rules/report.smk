"""Scores and verdicts from the published predictions, then tables, figures and the page."""


rule score:
    """Every model's scores on one corpus, with intervals from one set of resamples."""
    input:
        NO_RECORD,
        unpack(score_inputs),
    output:
        scored="results/{run}/cache/scored/{corpus}.json",
    log:
        "results/{run}/logs/score/{corpus}.log",
    params:
        spec=score_spec,
    resources:
        mem_mb=memory(700, 0.5),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule judge:
    input:
        NO_RECORD,
        scored=all_scored,
    output:
        scores=report("results/{run}/scores.csv", category="Scores and verdicts"),
        claims=report("results/{run}/claims.csv", category="Scores and verdicts"),
        results="results/{run}/cache/results.json",
    log:
        "results/{run}/logs/judge/judge.log",
    params:
        spec=judge_spec,
    localrule: True
    resources:
        mem_mb=START_UP_MB,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule table:
    input:
        NO_RECORD,
        results=rules.judge.output.results,
        top_ngrams=all_top_ngrams,
    output:
        csv=report("results/{run}/tables/{table}.csv", category="Tables"),
        md="results/{run}/tables/{table}.md",
        tex="results/{run}/tables/{table}.tex",
        caption="results/{run}/cache/tables/{table}.json",
    log:
        "results/{run}/logs/table/{table}.log",
    params:
        spec=exhibit_spec("table", table_names),
    localrule: True
    resources:
        mem_mb=START_UP_MB,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule figure:
    input:
        NO_RECORD,
        results=rules.judge.output.results,
        top_ngrams=all_top_ngrams,
    output:
        svg=report("results/{run}/figures/{figure}.svg", category="Figures"),
        png="results/{run}/figures/{figure}.png",
        pdf="results/{run}/figures/{figure}.pdf",
        caption="results/{run}/cache/figures/{figure}.json",
    log:
        "results/{run}/logs/figure/{figure}.log",
    params:
        spec=exhibit_spec("figure", figure_names),
    localrule: True
    resources:
        mem_mb=START_UP_MB,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule best_model:
    """The best model that can be saved, trained on all of a user's file."""
    input:
        NO_RECORD,
        unpack(best_model_vectors),
        results=rules.judge.output.results,
    output:
        model="results/{run}/best.model",
        about="results/{run}/cache/best.json",
    log:
        "results/{run}/logs/best_model/best_model.log",
    params:
        spec=best_model_spec,
        raw=best_model_raw,
    threads: 2
    resources:
        mem_mb=lambda w: int(2000 + 5 * corpora(w).size(SESSION.settings.best_model)[1]),
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads)


rule report:
    input:
        NO_RECORD,
        unpack(report_inputs),
        results=rules.judge.output.results,
    output:
        page="results/{run}/report.html",
        summary="results/{run}/cache/summary.txt",
    log:
        "results/{run}/logs/report/report.log",
    params:
        spec=report_spec,
    localrule: True
    resources:
        mem_mb=START_UP_MB,
        cpu_slots=1,
    run:
        SESSION.run(input, output, params, log, threads, jobs=SESSION.jobs_behind(input, log))
