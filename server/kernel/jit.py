"""Compiling the whole-number subset with Numba. Importing this needs requirements-training.txt."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload_method

from server.kernel.source import Kernel


@intrinsic
def _population(_: Any, value: Any) -> Any:
    return value(value), lambda _context, builder, _signature, arguments: builder.ctpop(*arguments)


@overload_method(types.Integer, "bit_count")
def _bit_count(value: Any) -> Any:
    def count(value: Any) -> Any:
        return _population(value)

    return count


@njit
def _zeros(size: int) -> Any:
    return np.zeros(size, np.int32)


def compile_kernel(kernel: Kernel, **replaced: object) -> dict[str, Callable[..., Any]]:
    """Compiled twins of the functions, by name. The originals stay plain Python."""
    scope: dict[str, Any] = {
        name: np.array(value, np.int32) if isinstance(value, tuple) else value
        for name, value in kernel.constants.items()
    }
    scope["__name__"] = __name__
    for name, function in kernel.functions.items():
        # Reference counting costs more than the arithmetic, so only what allocates has it.
        allocates = "zeros" in function.__code__.co_names
        compiler = njit(error_model="numpy", _nrt=allocates, forceinline=not allocates)
        scope[name] = compiler(FunctionType(function.__code__, scope, name))
    scope.update(replaced, zeros=_zeros)
    return scope
