"""Randomness from the platform's cryptographic source."""

from __future__ import annotations

from browser import window

_SPAN = 1 << 16
_pool: list[int] = []


def _word() -> int:
    if not _pool:
        words = window.crypto.getRandomValues(window.Uint16Array.new(64))
        _pool.extend([int(word) for word in words.join(",").split(",")])
    return _pool.pop()


def below(limit: int) -> int:
    """A uniform number under `limit`. Draws that would favour some numbers are dropped."""
    while True:
        draw, span = _word(), _SPAN
        while span < limit:
            draw, span = draw * _SPAN + _word(), span * _SPAN
        if draw < span - span % limit:
            return draw % limit


def random_id() -> str:
    """128 random bits, in hex."""
    return "".join([hex(_SPAN + _word())[3:] for _ in range(8)])
