"""Randomness from the platform's cryptographic source."""

from __future__ import annotations

from browser import window

_SPAN = 1 << 16
_pool: list[int] = []


def below(limit: int) -> int:
    """A uniform number under `limit` (at most 65,536). Draws that would favour some are dropped."""
    while True:
        if not _pool:
            words = window.crypto.getRandomValues(window.Uint16Array.new(64))
            _pool.extend([int(word) for word in words.join(",").split(",")])
        draw = _pool.pop()
        if draw < _SPAN - _SPAN % limit:
            return draw % limit


def random_id() -> str:
    """128 random bits, in hex."""
    return "".join([hex(_SPAN + below(_SPAN))[3:] for _ in range(8)])
