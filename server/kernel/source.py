"""The kernel's functions and constants, gathered from its modules into one namespace."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType

Constant = int | tuple[int, ...]


class KernelError(Exception):
    """The kernel uses something that cannot be compiled or translated."""


@dataclass
class Kernel:
    functions: dict[str, FunctionType] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)


def gather(*entries: Callable[..., object]) -> Kernel:
    """Everything that the `entries` call or read, however indirectly."""
    kernel, seen = Kernel(), dict[str, object]()
    waiting: list[tuple[str, object]] = [(entry.__name__, entry) for entry in entries]
    for name, value in waiting:
        if name in seen:
            if seen[name] != value:
                raise KernelError(f"{name} means two different things in the kernel")
            continue
        seen[name] = value
        if isinstance(value, FunctionType):
            kernel.functions[name] = value
            scope = value.__globals__
            waiting += [(used, scope[used]) for used in value.__code__.co_names if used in scope]
        elif isinstance(value, int | tuple):
            kernel.constants[name] = value
        else:
            raise KernelError(f"{name} is not a function, a whole number or a tuple of them")
    return kernel


def syntax_of(function: FunctionType) -> ast.FunctionDef:
    """A function's syntax tree, with the line numbers of its file."""
    [tree] = ast.parse(inspect.getsource(function)).body
    assert isinstance(tree, ast.FunctionDef)
    return ast.increment_lineno(tree, function.__code__.co_firstlineno - 1)
