import ast
from graphlib import TopologicalSorter
from pathlib import Path

import sentilab

PACKAGE = Path(sentilab.__file__).parent
LAYERS = [
    "errors",
    "atomic",
    "threads",
    "compiled",
    "kernels",
    "text",
    "files",
    "corpora",
    "features",
    "evaluation",
    "classifiers",
    "experiment",
    "config",
    "report",
    "models",
    "opinions",
    "workflow",
    "commands",
    "cli",
    "__main__",
]


def imports():
    """For each module, those of ours that it imports anywhere, even inside a function."""
    paths = {
        ".".join(p.relative_to(PACKAGE).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        named = {
            name.removeprefix("sentilab.")
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sentilab")
            for name in (node.module, *(f"{node.module}.{each.name}" for each in node.names))
        }
        graph[module] = named & paths.keys()
    return graph


def test_imports_point_one_way():
    def layer(module):
        return LAYERS.index(module.split(".")[0])

    upward = [(a, b) for a, below in imports().items() for b in below if layer(b) > layer(a)]
    assert upward == []


def test_no_import_is_circular():
    graph = imports()
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 100
