"""The time of day, which jumps when it is set and when the computer sleeps."""

import time
from collections.abc import Callable

_LONGEST_PAUSE = 5.0
"""Upkeep reads the clock ten times as often, so in a longer gap the server was not running."""
_LARGEST_CORRECTION = 1.0


class WallClock:
    def __init__(self) -> None:
        self.on_jump: Callable[[float], None] = lambda seconds: None
        """Told how far the clock has jumped, forward or back. It must not wait."""
        self._latest = time.time()
        self._sleeps: list[tuple[float, float]] = []

    def now(self) -> float:
        before, now = self._latest, time.time()
        self._latest = now
        if now > before + _LONGEST_PAUSE:
            self._sleeps.append((before, now))
            self.on_jump(now - before)
        elif now < before - _LARGEST_CORRECTION:
            self._sleeps.clear()
            self.on_jump(now - before)
        return now

    def asleep_since(self, moment: float) -> float:
        """The seconds slept since a moment, which another process may have noted as it woke."""
        return sum(end - start for start, end in self._sleeps if moment < (start + end) / 2)
