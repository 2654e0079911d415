"""Compiling the whole-number subset with Numba. Importing this needs requirements-training.txt."""

import ast
import hashlib
import inspect
from typing import TypeAlias

import numpy as np
from numba import njit, types
from numba.core.dispatcher import Dispatcher
from numba.extending import intrinsic, overload_method
from numpy.typing import NDArray

from server.kernel.source import Kernel, syntax_of

Array: TypeAlias = NDArray[np.int32]


@intrinsic
def _population(_: object, value: types.Integer) -> tuple[object, object]:
    return value(value), lambda _context, builder, _signature, arguments: builder.ctpop(*arguments)


@overload_method(types.Integer, "bit_count")
def _bit_count(value: types.Integer) -> object:
    def count(value: types.Integer) -> object:
        return _population(value)

    return count


@njit
def _zeros(size: int) -> Array:
    return np.zeros(size, np.int32)


class _Unsigned(ast.NodeTransformer):
    """Makes every index unsigned, so that Numba need not look out for negative ones."""

    def visit_Subscript(self, node: ast.Subscript) -> ast.Subscript:
        self.generic_visit(node)
        node.slice = ast.Call(ast.Name("_unsigned", ast.Load()), [node.slice], [])
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)


def compile_kernel(
    kernel: Kernel, inline: bool = True, **replaced: object
) -> dict[str, Dispatcher]:
    """Compiled twins of the functions, by name. The originals stay plain Python."""
    scope: dict[str, object] = {
        name: np.array(value, np.int32) if isinstance(value, tuple) else value
        for name, value in kernel.constants.items()
    }
    scope.update(__name__=__name__, _unsigned=np.uintp)
    for name, function in kernel.functions.items():
        tree = syntax_of(function)
        tree.returns = None
        module = ast.fix_missing_locations(ast.Module([_Unsigned().visit(tree)], []))
        exec(compile(module, function.__code__.co_filename, "exec"), scope)
        # Reference counting costs more than the arithmetic, so only what allocates has it.
        allocates = "zeros" in function.__code__.co_names
        compiler = njit(
            error_model="numpy",
            _nrt=allocates,
            forceinline=inline and not allocates,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
        )
        scope[name] = compiler(scope[name])
    scope.update(replaced, zeros=_zeros)
    return scope


def version_of(kernel: Kernel) -> int:
    """A hash of a kernel's source, under which its machine code may be cached.

    A cached function must hold this in a closure, since Numba notices changes only there and in
    the function's own file.
    """
    sources = [
        *map(inspect.getsource, kernel.functions.values()),
        inspect.getsource(compile_kernel),
    ]
    return int.from_bytes(hashlib.sha256(repr((sources, kernel.constants)).encode()).digest()[:7])
