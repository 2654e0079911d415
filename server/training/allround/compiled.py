"""`tables.play_on` as machine code, which is cached between runs."""

from collections.abc import Callable
from types import FunctionType

from numba import njit

from server.kernel.jit import compile_kernel, version_of
from server.kernel.source import gather
from server.training.allround.tables import play_on
from server.training.types import Lessons, Scratch, Tables

assert isinstance(play_on, FunctionType)
_kernel = gather(play_on)
_play_on = compile_kernel(_kernel, inline=False)["play_on"]


def _entrance() -> Callable[[Tables, Lessons, Scratch, int, int], int]:
    version = version_of(_kernel)

    def entrance(tables: Tables, lessons: Lessons, scratch: Scratch, start: int, stop: int) -> int:
        return _play_on(tables, lessons, scratch, start, stop) if version else 0

    return njit(cache=True)(entrance)


fast_play_on = _entrance()
