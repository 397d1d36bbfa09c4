"""Whether the verdicts depend on the base seed: the papers' studies again, with three others."""

import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

from benchmarks.measure import SENTILAB, WORK, table
from sentilab.config.claims import read_claims
from sentilab.config.loading import default_settings, home
from sentilab.evaluation.papers import Paper
from sentilab.evaluation.results import FAILS, HOLDS

FOLDER = WORK / "seeds"
SEEDS = (1, 2, 3)


def run() -> None:
    reference = _verdicts(home() / "results" / "reference" / "claims.csv")
    rows = []
    for seed in SEEDS:
        found = _verdicts(_claims_with(seed))
        pairs = Counter(frozenset([reference[key], found[key]]) for key in reference)
        same, flipped = (
            sum(n for pair, n in pairs.items() if len(pair) == 1),
            frozenset([HOLDS, FAILS]),
        )
        rows.append([seed, same, len(reference) - same - pairs[flipped], pairs[flipped]])
    header = ["Seed", "Same verdict", "To or from inconclusive", "Flipped"]
    table("Verdicts with other seeds, beside those of seed 0", header, rows)


def _claims_with(seed: int) -> Path:
    """Only the models that claims name. One folder serves all seeds, so the rest is made once."""
    settings = default_settings()
    papers = read_claims(settings, home() / "workflow" / "published")
    runs = []
    for run in (run for run in settings.run if run.study in papers):
        named = set().union({"majority"}, *Paper(**papers[run.study]).models().values())
        entries = settings.models.items()
        models = [
            n for n, entry in entries if run.study in entry.studies and {n, f"{n}-tuned"} & named
        ]
        runs.append({"study": run.study, "corpora": run.corpora, "models": models})
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "settings.json").write_text(json.dumps({"seed": seed, "strict": True, "run": runs}))
    claims = Path("results", "papers", "claims.csv")
    command = [*SENTILAB, "run", claims, "--cores", "8", "--configfile", "settings.json"]
    subprocess.run(command, cwd=FOLDER, check=True)
    return FOLDER / claims


def _verdicts(path: Path) -> dict[tuple[str, str], str]:
    with path.open(encoding="utf-8") as file:
        return {(row["corpus"], row["claim"]): row["verdict"] for row in csv.DictReader(file)}
