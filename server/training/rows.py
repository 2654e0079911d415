"""Whole-row arithmetic as vector instructions. Numba leaves loops this short unvectorised."""

from collections.abc import Sequence

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic


def _row(
    context: BaseContext,
    builder: ir.IRBuilder,
    kind: types.Array,
    array: ir.Value,
    index: ir.Value,
    width: int,
) -> ir.Value:
    data = context.make_array(kind)(context, builder, array).data
    rows = builder.bitcast(data, ir.VectorType(ir.FloatType(), width).as_pointer())
    return builder.gep(rows, [index])


@intrinsic(prefer_literal=True)
def add_row(
    _: object,
    target: types.Array,
    to: types.Integer,
    source: types.Array,
    row: types.Integer,
    scale: types.Float,
    width: types.IntegerLiteral,
) -> tuple[Signature, object]:
    """target[to] += scale * source[row]"""
    size = width.literal_value

    def emit(
        context: BaseContext,
        builder: ir.IRBuilder,
        _signature: Signature,
        values: Sequence[ir.Value],
    ) -> None:
        into = _row(context, builder, target, values[0], values[1], size)
        added = builder.load(_row(context, builder, source, values[2], values[3], size), align=4)
        lane = builder.insert_element(added.type(None), values[4], cgutils.int32_t(0))
        scales = builder.shuffle_vector(lane, lane, ir.VectorType(cgutils.int32_t, size)(None))
        product = builder.fmul(added, scales, flags=("fast",))
        total = builder.fadd(builder.load(into, align=4), product, flags=("fast",))
        builder.store(total, into, align=4)

    return types.void(target, types.int64, source, types.int64, types.float32, width), emit


@intrinsic(prefer_literal=True)
def dot_rows(
    _: object,
    a: types.Array,
    a_row: types.Integer,
    b: types.Array,
    b_row: types.Integer,
    width: types.IntegerLiteral,
) -> tuple[Signature, object]:
    size = width.literal_value

    def emit(
        context: BaseContext,
        builder: ir.IRBuilder,
        _signature: Signature,
        values: Sequence[ir.Value],
    ) -> ir.Value:
        left = builder.load(_row(context, builder, a, values[0], values[1], size), align=4)
        right = builder.load(_row(context, builder, b, values[2], values[3], size), align=4)
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), left.type])
        name = f"llvm.vector.reduce.fadd.v{size}f32"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(
            total, [ir.FloatType()(0), builder.fmul(left, right)], fastmath=("fast",)
        )

    return types.float32(a, types.int64, b, types.int64, width), emit
