"""Digests of code and data, which change exactly when a job's result may."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

import sentilab

# Asking the environment for these takes half a second.
DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml", "python_calamine": "python-calamine"}
TEMPLATES = (".html", ".css")
NOTED, TYPED = (ast.Import, ast.ImportFrom, ast.Constant), (ast.FunctionDef, ast.arg)


class Code(NamedTuple):
    """A digest of our own modules, and the versions of the libraries that they import."""

    digest: str
    libraries: dict[str, str]


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()


@cache
def data_digest(path: Path) -> str:
    """Of a file's bytes, or of the files in a folder, less any that a run there may have made."""
    if path.is_dir():
        inside = sorted(path.iterdir())
        kept = [each for each in inside if each.name[0] != "." and each.name != "results"]
        return digest({each.name: data_digest(each) for each in kept})
    hashed = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 25):  # large, so that a thread seldom waits for the GIL
            hashed.update(block)
    return hashed.hexdigest()


@cache
def code_of(*names: str) -> Code:
    """All that these dotted names import, followed transitively without running any of it."""
    modules, libraries = {}, {"python": f"{sys.version_info.major}.{sys.version_info.minor}"}
    pending = list(names)
    while pending:
        name = pending.pop()
        top, _, rest = name.partition(".")
        if top == "sentilab" and rest in sentilab.HOMES:
            name = f"sentilab.{sentilab.HOMES[rest]}"
        if top in sys.stdlib_module_names or name in modules:
            continue
        if top != "sentilab" and (library := _library(top)):
            libraries.update([library])
        elif source := _source(name):
            modules[name], imports = _read(source, name)
            pending += imports
        elif rest:
            pending.append(name.rpartition(".")[0])  # a class or function: take its module
    return Code(digest(sorted(modules.items()))[:12], dict(sorted(libraries.items())))


@cache
def _library(top: str) -> tuple[str, str] | None:
    """The distribution and version of an installed package. None for a user's own source."""
    root = _root(top)
    if root is None or not {"site-packages", "dist-packages"} & set(root.parts):
        return None
    name = DISTRIBUTIONS.get(top, top)
    if not any(metadata.distributions(name=name)):
        name = metadata.packages_distributions().get(top, [""])[0]
    return (name, metadata.version(name)) if name else None


@cache
def _root(top: str) -> Path | None:
    spec = find_spec(top) if top else None
    places = [*(spec.submodule_search_locations or ()), spec.origin] if spec else []
    return Path(places[0]).with_suffix("") if places and places[0] else None


@cache
def _source(module: str) -> Path | None:
    top, *rest = module.split(".")
    if (root := _root(top)) is None:
        return None
    place = root.joinpath(*rest)
    return next((p for p in (place / "__init__.py", place.with_suffix(".py")) if p.is_file()), None)


@cache
def _read(source: Path, module: str) -> tuple[str, list[str]]:
    """A digest of a module's syntax tree and of the data files that it names; and its imports."""
    package = module if source.stem == "__init__" else module.rpartition(".")[0]
    nodes: list[ast.AST] = []
    essence = _essence(ast.parse(source.read_bytes(), source), nodes)
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    beside = sorted(source.parent.iterdir())
    named = [file for file in beside if file.name in texts and not (file / "__init__.py").exists()]
    if any(file.suffix in TEMPLATES for file in named):  # which may include any of the others
        named += [file for file in beside if file.suffix in TEMPLATES]
    data = {file.name: data_digest(file) for file in named}
    return digest([essence, data]), list(_imports(nodes, package))


def _essence(node: Any, kept: list[ast.AST]) -> str:
    """A syntax tree without its docstrings and types. Adds its imports and constants to `kept`."""
    if type(node) is list:
        return f"[{','.join([_essence(each, kept) for each in node if not _does_nothing(each)])}]"
    if not isinstance(node, ast.AST):
        return repr(node)
    if isinstance(node, NOTED):
        kept.append(node)
    typed = isinstance(node, TYPED)
    fields = [f for f in node._fields if not (typed and f in ("annotation", "returns"))]
    return f"{type(node).__name__}({','.join([_essence(getattr(node, f), kept) for f in fields])})"


def _does_nothing(statement: Any) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if isinstance(statement, ast.ImportFrom):
        return statement.module in ("typing", "numpy.typing", "collections.abc")
    return isinstance(statement, ast.AnnAssign) and ast.unparse(statement.annotation) == "TypeAlias"


def _imports(nodes: Iterable[ast.AST], package: str) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def spec(stage: str, *uses: str | None, tracked: Any = None, **settings: Any) -> str:
    """All that decides a job's result besides its inputs, for Snakemake to remember as a param.

    `uses` are dotted paths that the stage imports by name, such as a classifier's. `tracked`
    counts too, but the stage is not told it.
    """
    module = f"sentilab.workflow.stages.{stage}"
    code = code_of(module, *filter(None, uses))
    parts = {"settings": settings, "tracked": tracked, "code": code.digest}
    return json.dumps(parts | {"libraries": code.libraries, "stage": module})
