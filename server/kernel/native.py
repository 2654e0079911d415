"""The grandmaster's search as machine code. Importing this needs requirements-training.txt."""

from collections.abc import Callable, Sequence

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from engine.bots.grandmaster.kernel import network
from engine.bots.grandmaster.kernel.search import search
from engine.bots.grandmaster.kernel.sight import FEATURES
from engine.bots.grandmaster.kernel.weights import HEAD
from server.kernel.jit import Array, compile_kernel, version_of
from server.kernel.source import gather


@intrinsic
def _respond(_: object, weights: types.Array, rows: types.Array) -> tuple[Signature, object]:
    """`network.respond` with a whole row to an instruction, which Numba does not find by itself."""
    units = 2 * network.WORDS
    narrow, wide = ir.VectorType(ir.IntType(16), units), ir.VectorType(cgutils.int32_t, units)

    def emit(
        context: BaseContext,
        builder: ir.IRBuilder,
        _signature: Signature,
        values: Sequence[ir.Value],
    ) -> ir.Value:
        table = context.make_array(weights)(context, builder, values[0]).data
        table = builder.bitcast(table, narrow.as_pointer())
        picks = context.make_array(rows)(context, builder, values[1]).data
        sums = narrow([-network.REST] * units)
        for feature in range(FEATURES):
            row = builder.load(builder.gep(picks, [cgutils.int32_t(feature)]))
            sums = builder.add(sums, builder.load(builder.gep(table, [row]), align=4))
        fired = builder.select(builder.icmp_signed(">", sums, narrow(None)), sums, narrow(None))
        weighed = builder.mul(builder.sext(fired, wide), wide(list(HEAD)))
        kind, name = ir.FunctionType(cgutils.int32_t, [wide]), f"llvm.vector.reduce.add.v{units}i32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [weighed])

    return types.int32(weights, rows), emit


_kernel = gather(search)
_search = compile_kernel(_kernel, respond=_respond)["search"]


def _entrance() -> Callable[[Array], tuple[Array, int]]:
    version = version_of(_kernel)

    def entrance(question: Array) -> tuple[Array, int]:
        return _search(question), version

    return njit(cache=True)(entrance)


_compiled = _entrance()


def native_search(question: list[int]) -> list[int]:
    return _compiled(np.array(question, np.int32))[0].tolist()
