"""Using Numba for the grandmaster when it is installed."""

import importlib.util

from engine.bots.grandmaster.kernel_input import use_kernel


def accelerate() -> bool:
    """Switches the search to machine code, and returns whether it could. The moves are the same."""
    if importlib.util.find_spec("numba") is None:
        return False
    from server.kernel.native import native_search

    use_kernel(native_search)
    return True
