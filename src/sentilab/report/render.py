"""Self-contained HTML pages, in which users' text stays text."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sentilab.report import palette

LAYOUT, STYLE = "base.html", "style.css"


def render(template: Path, **context: Any) -> str:
    """Fill a template that begins `{% extends layout %}` and has the blocks `title` and `main`.

    It may add CSS in the block `style`, and use `palette`. The page can run no script and load
    nothing but `data:` images.
    """
    environment = Environment(
        loader=FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"layout": LAYOUT, "stylesheet": STYLE, "palette": palette}
    return environment.get_template(template.name).render(context)
