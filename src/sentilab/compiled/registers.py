"""A short vector as one value, which a kernel keeps in the processor's registers.

A loop over a hundred numbers spends more on its own counting than on arithmetic. Here a vector's
length is part of its type, so there is no loop, and any processor sums it in the same order.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

LANES = 16  # single-precision numbers in a piece of a vector, which is one cache line
PIECE = ir.VectorType(ir.FloatType(), LANES)
INT = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # a kernel calls one without its first parameter


def packed(matrix: Any) -> Any:
    """The rows of a matrix as a table of vectors, padded with zeros to whole cache lines."""
    count, width = len(matrix), -(-matrix.shape[1] // LANES) * LANES
    room = np.zeros(count * width + LANES, np.float32)
    start = -room.ctypes.data // room.itemsize % LANES
    table = room[start : start + count * width].view([("numbers", np.float32, (width,))])
    table["numbers"][:, : matrix.shape[1]] = matrix
    return table


def unpacked(table: Any, size: int) -> Any:
    return table["numbers"][:, :size].copy()


class Vector(types.Type):
    def __init__(self, pieces: int) -> None:
        self.pieces = pieces
        super().__init__(f"vector of {pieces} pieces")


@register_model(Vector)
def _model(manager: Any, vector: Vector) -> Any:
    return models.PrimitiveModel(manager, vector, ir.ArrayType(PIECE, vector.pieces))


@intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        places = _places(context, builder, table, *arguments)
        return _joined(builder, (builder.load(place, align=4, typ=PIECE) for place in places))

    return _vector_in(table)(table, types.intp), code


@intrinsic
def store(_: Any, table: Any, row: Any, vector: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        for number, place in enumerate(_places(context, builder, table, *arguments[:2])):
            builder.store(builder.extract_value(arguments[2], number), place, align=4)

    return types.none(table, types.intp, _vector_in(table)), code


@intrinsic
def prefetch(_: Any, table: Any, row: Any) -> Any:
    """Start to bring a vector into the cache, without waiting for it."""

    def code(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [PIECE.as_pointer(), INT, INT, INT])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for place in _places(context, builder, table, *arguments):
            builder.call(function, [place, INT(0), INT(3), INT(1)])  # to read, soon, as data

    return types.none(table, types.intp), code


@intrinsic
def dot(_: Any, left: Any, right: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        products = _pairwise(builder, builder.fmul, *arguments)
        sums = reduce(lambda sum_, term: builder.fadd(sum_, term, flags=["contract"]), products)
        while half := sums.type.count // 2:
            sums = builder.fadd(*(_picked(builder, sums, range(at, at + half)) for at in (0, half)))
        return builder.extract_element(sums, INT(0))

    return types.float32(left, left), code


@intrinsic
def _sum(_: Any, left: Any, right: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return _joined(builder, _pairwise(builder, builder.fadd, *arguments))

    return left(left, left), code


@intrinsic
def _multiple(_: Any, number: Any, vector: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        first = builder.insert_element(PIECE(None), arguments[0], INT(0))
        numbers = _joined(builder, [_picked(builder, first, [0] * LANES)] * vector.pieces)
        return _joined(builder, _pairwise(builder, builder.fmul, numbers, arguments[1]))

    return vector(types.float32, vector), code


@overload(operator.add, strict=False)
@overload(operator.iadd, strict=False)
def _add(a: Any, b: Any) -> Any:
    return (lambda a, b: _sum(a, b)) if isinstance(b, Vector) else None


@overload(operator.mul, strict=False)
def _multiply(a: Any, b: Any) -> Any:
    return (lambda a, b: _multiple(a, b)) if isinstance(b, Vector) else None


def _vector_in(table: Any) -> Vector:
    return Vector(table.dtype.size // (4 * LANES))


def _places(context: Any, builder: Any, table: Any, value: Any, row: Any) -> list[Any]:
    start = builder.gep(context.make_array(table)(context, builder, value).data, [row])
    first = builder.bitcast(start, PIECE.as_pointer())
    return [builder.gep(first, [INT(number)]) for number in range(_vector_in(table).pieces)]


def _pairwise(builder: Any, operation: Callable[..., Any], *vectors: Any) -> list[Any]:
    """`contract` lets a product and a sum be one instruction."""
    return [
        operation(*(builder.extract_value(each, number) for each in vectors), flags=["contract"])
        for number in range(vectors[0].type.count)
    ]


def _joined(builder: Any, pieces: Iterable[Any]) -> Any:
    pieces = list(pieces)
    vector = ir.ArrayType(PIECE, len(pieces))(None)
    for number, piece in enumerate(pieces):
        vector = builder.insert_value(vector, piece, number)
    return vector


def _picked(builder: Any, piece: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(piece, piece, ir.VectorType(INT, len(lanes))(list(lanes)))
