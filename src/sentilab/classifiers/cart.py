"""Grows a classification tree (Breiman, Friedman, Olshen and Stone, 1984), and walks it.

Only the cells that are not zero are kept, sorted once by column and value. Each node owns a stretch
of them, which stays sorted as it is split, so a level of the tree costs one pass and no sorting.
"""

from typing import Any

import numpy as np

from sentilab.kernels import Array, kernel

CELL = np.dtype([("column", "u4"), ("value", "f4"), ("row", "u4"), ("label", "u4")])
# A node's right child follows its left one. The root is no child, so 0 marks a leaf.
NODE = np.dtype([("left", "i8"), ("column", "i8"), ("threshold", "f8")])


@kernel
def grow(cells: Array, labels: Array, keys: Array, deepest: int) -> tuple[Array, Array]:
    """The nodes, and the count of each class in each. The columns' random `keys` break ties."""
    rows, right = np.arange(len(labels)), np.empty(len(labels), np.bool_)
    nodes, counts = np.zeros(2 * len(rows), NODE), np.zeros((2 * len(rows), labels.max() + 1))
    spare, made = np.empty_like(cells), 1
    waiting = [(0, 0, cells, rows)]
    while waiting:
        node, depth, cells, rows = waiting.pop()
        for row in rows:
            counts[node, labels[row]] += 1
        if depth == deepest or counts[node].max() == len(rows):
            continue
        column, threshold = _best_split(cells, counts[node], keys, 2 * node + 1)
        if column < 0:
            continue
        nodes[node].left, nodes[node].column, nodes[node].threshold = made, column, threshold
        right[rows] = threshold < 0
        start, stop = np.searchsorted(cells["column"], np.array([column, column + 1]))
        for cell in cells[start:stop]:
            right[cell.row] = threshold < cell.value
        middle = _partition(cells, right, spare)
        waiting.append((made, depth + 1, cells[:middle], rows[~right[rows]]))
        waiting.append((made + 1, depth + 1, cells[middle:], rows[right[rows]]))
        made += 2
    return nodes[:made].copy(), counts[:made].copy()


@kernel
def _best_split(cells: Array, counts: Array, keys: Array, salt: int) -> tuple[int, float]:
    """The column and threshold with the lowest Gini impurity, or column -1 if all are constant.

    That split has the highest sum over its two sides of Σ count² / size. Each column is swept
    inwards from both ends, so that its zeros are always among the rest.
    """
    size, squares, taken = counts.sum(), (counts**2).sum(), np.zeros_like(counts)
    best, best_key = 0.0, np.uint32(0)
    split: tuple[Any, Any] = -1, 0.0
    start = 0
    while start < len(cells):
        column, zero = cells[start].column, start
        stop, key = start, np.uint32(keys[column] * salt)
        while stop < len(cells) and cells[stop].column == column:
            zero += cells[stop].value < 0
            stop += 1
        has_zeros = stop - start < size
        for first, end, step in (start, zero, 1), (stop - 1, zero - 1, -1):
            inside, outside, count = 0.0, squares, 0
            for at in range(first, end, step):
                label, value = cells[at].label, cells[at].value
                inside += 2 * taken[label] + 1
                outside -= 2 * (counts[label] - taken[label]) - 1
                taken[label] += 1
                count += 1
                merit, scale = inside * (size - count) + outside * count, count * (size - count)
                if count == size or merit < 0.999999 * best * scale:
                    continue
                beyond = 0.0 if has_zeros and at + step == end else cells[at + step].value
                if beyond != value and (merit / scale, key) > (best, best_key):
                    best, best_key = merit / scale, key
                    split = np.int64(column), (np.float64(value) + beyond) / 2
            if count:
                taken.fill(0)
        start = stop
    return split


@kernel
def _partition(cells: Array, right: Array, spare: Array) -> np.uint64:
    """Put the cells of the rows that go left first, keeping their order, and count them."""
    lefts = rights = np.uint64(0)
    for cell in cells:
        spare[rights], goes_right = cell, right[cell.row]
        cells[lefts] = spare[rights]
        rights += np.uint64(goes_right)
        lefts += np.uint64(not goes_right)
    for at in range(rights):
        cells[lefts + at] = spare[at]
    return lefts


@kernel
def leaves(nodes: Array, indptr: Array, indices: Array, values: Array, width: int) -> Array:
    """The leaf of each row of a CSR matrix."""
    found, dense = np.zeros(len(indptr) - 1, np.int64), np.zeros(width, values.dtype)
    for row in range(len(found)):
        own = slice(indptr[row], indptr[row + 1])
        dense[indices[own]] = values[own]
        while nodes[found[row]].left:
            node = nodes[found[row]]
            found[row] = node.left + (node.threshold < dense[node.column])
        dense[indices[own]] = 0
    return found
