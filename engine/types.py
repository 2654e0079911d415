"""Type aliases that the whole engine shares. The browser never loads them."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]
Below = Callable[[int], int]
"""A source of randomness: a uniform whole number from 0 up to, not including, its argument."""
