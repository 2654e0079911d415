"""Rate limits. Those by address are sized for a whole café behind one."""

import time

from server.refusal import Refusal

# How many at once, and how many more each second.
_RATES = {
    "message": (60, 15.0),  # each socket
    "chat": (6, 0.7),  # each device
    "create": (300, 0.2),  # each address, from here on
    "guess": (200, 0.2),
    "connect": (1000, 20.0),
    "request": (3000, 150.0),
}


class Limits:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._spent: dict[tuple[str, str], tuple[float, float]] = {}
        self._missed: set[int] = set()

    def _owed(self, kind: str, who: str, now: float) -> float:
        spent, at = self._spent.get((kind, who), (0.0, now))
        return max(0.0, spent - (now - at) * _RATES[kind][1])

    def check(self, kind: str, who: str) -> None:
        if self._owed(kind, who, time.monotonic()) + 1 > _RATES[kind][0]:
            raise Refusal("too_fast")

    def spend(self, kind: str, who: str) -> None:
        if self._enabled:
            self.check(kind, who)
            now = time.monotonic()
            self._spent[kind, who] = (self._owed(kind, who, now) + 1, now)

    def note_wrong_guess(self, address: str, guess: object) -> None:
        """Each counts once, since a screen left open on a dead code keeps asking for it."""
        if self._enabled and hash((address, guess)) not in self._missed:
            self.spend("guess", address)
            self._missed.add(hash((address, guess)))

    def forget_the_idle(self) -> None:
        self._missed.clear()
        now = time.monotonic()
        self._spent = {key: value for key, value in self._spent.items() if self._owed(*key, now)}
