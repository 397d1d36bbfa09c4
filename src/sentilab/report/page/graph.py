"""Where to draw each rule of the workflow, and the arrows between them."""

from collections import defaultdict
from graphlib import TopologicalSorter

from sentilab.evaluation.results import Row

BOX_WIDTH, BOX_HEIGHT = 124, 26
STEP_ACROSS, STEP_DOWN = 140, 54


def rule_graph(jobs: list[Row]) -> Row:
    """Rules in layers from the top down, without the arrows that a longer path implies."""
    after: dict[str, set[str]] = defaultdict(set)
    for job in jobs:
        after[job["rule"]] |= set(job["after"]) - {job["rule"]}
    ancestors: dict[str, set[str]] = {}
    depth: dict[str, int] = {}
    for rule in list(TopologicalSorter(after).static_order()):
        implied = set().union(*(ancestors[parent] for parent in after[rule]))
        ancestors[rule] = after[rule] | implied
        depth[rule] = 1 + max((depth[parent] for parent in after[rule]), default=-1)
        after[rule] -= implied
    layers = _layers(after, depth)
    width = STEP_ACROSS * max(map(len, layers), default=0)
    centres = {
        stop: (width / 2 + STEP_ACROSS * (place - (len(layer) - 1) / 2), STEP_DOWN * (level + 0.5))
        for level, layer in enumerate(layers)
        for place, stop in enumerate(layer)
    }
    return {
        "width": width,
        "height": STEP_DOWN * len(layers),
        "box": (BOX_WIDTH, BOX_HEIGHT),
        "rules": {rule: centres[rule] for rule in sorted(depth)},
        "arrows": [
            _path([centres[stop] for stop in _route(parent, rule, depth)])
            for rule in sorted(after)
            for parent in sorted(after[rule])
        ],
    }


def _route(parent: str, rule: str, depth: dict[str, int]) -> list[str]:
    """An arrow's stops. It takes a place of its own in each layer it passes, so it hits no box."""
    passed = range(depth[parent] + 1, depth[rule])
    return [parent, *(f"{parent} to {rule} at {level}" for level in passed), rule]


def _layers(after: dict[str, set[str]], depth: dict[str, int]) -> list[list[str]]:
    """Each layer's stops, placed under their parents so that few arrows cross."""
    above: dict[str, list[str]] = {rule: [] for rule in depth}
    levels = dict(depth)
    for rule, parents in after.items():
        for parent in parents:
            route = _route(parent, rule, depth)
            for step, stop in enumerate(route[1:]):
                above.setdefault(stop, []).append(route[step])
                levels[stop] = depth[parent] + step + 1
    layers: list[list[str]] = []
    for level in sorted(set(levels.values())):
        stops = [stop for stop in levels if levels[stop] == level]
        pull = {s: sum(map(layers[-1].index, above[s])) / len(above[s]) for s in stops if above[s]}
        layers.append(sorted(stops, key=lambda stop: (pull.get(stop, 0), stop)))
    return layers


def _path(centres: list[tuple[float, float]]) -> str:
    (x, y), half = centres[0], BOX_HEIGHT / 2
    path = f"M{x} {y + half}"
    for next_x, next_y in centres[1:]:
        middle = next_y - STEP_DOWN / 2
        path += f"V{y + half}C{x} {middle} {next_x} {middle - 4} {next_x} {next_y - half - 5}"
        x, y = next_x, next_y
    return path + "v4"
