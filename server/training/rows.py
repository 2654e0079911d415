"""Whole-row arithmetic as vector instructions. Numba leaves loops this short unvectorised."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _row(context: Any, builder: Any, kind: Any, array: Any, index: Any, width: int) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    rows = builder.bitcast(data, ir.VectorType(ir.FloatType(), width).as_pointer())
    return builder.gep(rows, [index])


@intrinsic(prefer_literal=True)
def add_row(_: Any, target: Any, to: Any, source: Any, row: Any, scale: Any, width: Any) -> Any:
    """target[to] += scale * source[row]"""
    size = width.literal_value

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        into = _row(context, builder, target, values[0], values[1], size)
        added = builder.load(_row(context, builder, source, values[2], values[3], size), align=4)
        lane = builder.insert_element(added.type(None), values[4], cgutils.int32_t(0))
        scales = builder.shuffle_vector(lane, lane, ir.VectorType(cgutils.int32_t, size)(None))
        product = builder.fmul(added, scales, flags=("fast",))
        total = builder.fadd(builder.load(into, align=4), product, flags=("fast",))
        builder.store(total, into, align=4)

    return types.void(target, types.int64, source, types.int64, types.float32, width), emit


@intrinsic(prefer_literal=True)
def dot_rows(_: Any, a: Any, a_row: Any, b: Any, b_row: Any, width: Any) -> Any:
    size = width.literal_value

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        left = builder.load(_row(context, builder, a, values[0], values[1], size), align=4)
        right = builder.load(_row(context, builder, b, values[2], values[3], size), align=4)
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), left.type])
        name = f"llvm.vector.reduce.fadd.v{size}f32"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(
            total, [ir.FloatType()(0), builder.fmul(left, right)], fastmath=("fast",)
        )

    return types.float32(a, types.int64, b, types.int64, width), emit
