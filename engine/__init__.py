"""The rules of the games: no I/O, no clock, no imports but its own.

The same files run in CPython and Brython. `engine.api` is the public interface; every other
module here is private and may change in any release.
"""

__all__ = ["api"]
