"""Sharing one server fairly. Limits by address are sized for a whole café behind one."""

import threading
import time

import gevent
from gevent.lock import Semaphore

from server.refusal import Refusal

_DAILY_BYTES = 160 * 2**20
# How many at once, and how many more each second.
_RATES = {
    "message": (60, 15.0),  # each socket
    "frame": (600, 100.0),  # each socket, which is then read more slowly
    "chat": (6, 0.7),  # each device
    "match": (200, 0.02),  # each device
    "invite": (100, 100 / 86_400),  # each account
    "invite_one": (10, 1 / 1800),  # each account, of one other
    "create": (300, 0.2),  # each address, from here on
    "sign_in": (1200, 1.0),  # every place at the largest event, booked and then taken
    "guess": (200, 0.2),
    "connect": (1000, 20.0),
    "request": (3000, 150.0),
    "stored": (_DAILY_BYTES, _DAILY_BYTES / 86_400),
}
_SLICE_SECONDS = 0.002
_resumed = 0.0
_queue = Semaphore()
_LOOP_THREAD = threading.get_native_id()


def yield_to_tables() -> None:
    """Lets the tables play on during long work. Call it often, but never inside a write.

    One ack takes several turns of the event loop, and waits for one slice at each.
    """
    global _resumed
    if (
        time.perf_counter() - _resumed > _SLICE_SECONDS
        and threading.get_native_id() == _LOOP_THREAD
    ):
        with _queue:  # so that a turn of the loop has one slice, however many are waiting
            gevent.sleep(1e-6)  # unlike a sleep of 0, this always lets the loop look at its sockets
        _resumed = time.perf_counter()


class Limits:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._spent: dict[tuple[str, str], tuple[float, float]] = {}
        self._missed: set[int] = set()

    def _owed(self, kind: str, who: str, now: float) -> float:
        spent, at = self._spent.get((kind, who), (0.0, now))
        return max(0.0, spent - (now - at) * _RATES[kind][1])

    def check(self, kind: str, who: str, amount: int = 1) -> None:
        if self._owed(kind, who, time.monotonic()) + amount > _RATES[kind][0]:
            raise Refusal("too_fast")

    def spend(self, kind: str, who: str, amount: int = 1) -> None:
        if self._enabled:
            self.check(kind, who, amount)
            now = time.monotonic()
            self._spent[kind, who] = (self._owed(kind, who, now) + amount, now)

    def slow_down(self, kind: str, who: str) -> None:
        """Like `spend`, but it waits instead of refusing."""
        while True:
            try:
                return self.spend(kind, who)
            except Refusal:
                gevent.sleep(1 / _RATES[kind][1])

    def cap(self, in_use: int, most: int, refusal: str = "too_fast") -> None:
        if self._enabled and in_use >= most:
            raise Refusal(refusal)

    def note_wrong_guess(self, address: str, guess: object) -> None:
        """Each counts once, since a screen left open on a dead code keeps asking for it."""
        if self._enabled and hash((address, guess)) not in self._missed:
            self.spend("guess", address)
            self._missed.add(hash((address, guess)))

    def forget_the_idle(self) -> None:
        self._missed.clear()
        now = time.monotonic()
        self._spent = {key: value for key, value in self._spent.items() if self._owed(*key, now)}
