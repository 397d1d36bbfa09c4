"""The claims that each study judges: a paper's, or those in a researcher's own file."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sentilab.config.checks import require_known
from sentilab.config.loading import read_yaml
from sentilab.config.messages import SettingsError, explained
from sentilab.config.schema import Settings
from sentilab.config.selection import TUNED
from sentilab.evaluation.papers import Paper


def read_claims(settings: Settings, published: Path) -> dict[str, dict[str, Any]]:
    """By study, for those of the run that have any."""
    tuned = [name + TUNED for name, model in settings.models.items() if model.tuned]
    papers = {}
    for study in dict.fromkeys(run.study for run in settings.run):
        own = settings.studies[study].claims
        path = Path(own).expanduser() if own else published / f"{study}.yaml"
        if own and not path.is_file():
            raise SettingsError(f"studies.{study}.claims", f"there is no file {path}.")
        if not path.is_file():
            continue
        papers[study] = read_yaml(path)
        try:
            paper = Paper.model_validate(papers[study])
        except ValidationError as error:
            raise explained(error, Paper, f"in {path.name}: ") from error
        for claim, models in paper.models().items():
            key = f"in {path.name}: claims.{claim}"
            require_known(key, sorted(models), [*settings.models, *tuned])
    return papers
