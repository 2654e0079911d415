"""Timers, and the one that closes a connection which has outstayed its time."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import gevent

WATCHDOG = "knock.watchdog"
"""The watchdog's key in a request's environment."""


class _Timer(Protocol):
    def start(self, callback: Callable[..., object], *arguments: object) -> None: ...

    def close(self) -> None: ...


class Alarm:
    """A timer that costs no greenlet until it goes off. Setting it again replaces the time."""

    def __init__(self, task: Callable[[], None]) -> None:
        self._task = task
        self._timer: _Timer | None = None

    def set(self, seconds: float) -> None:
        self.cancel()
        timer = self._timer = gevent.get_hub().loop.timer(seconds)
        timer.start(gevent.spawn, self._task)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.close()
            self._timer = None


class Watchdog:
    def __init__(self, connection: socket.socket) -> None:
        self._connection: socket.socket | None = connection
        self._alarm = Alarm(self.cut)

    def allow(self, seconds: float | None) -> None:
        """Cuts the connection in that many seconds. None lets it stay for as long as it likes."""
        if seconds is None or self._connection is None:
            self._alarm.cancel()
        else:
            self._alarm.set(seconds)

    def cut(self) -> None:
        """Ends the connection, and so wakes whatever is waiting to read or write."""
        if self._connection is not None:
            with suppress(OSError):
                # Beneath TLS, whose own shutdown would pull its state from under a waiting read.
                socket.socket.shutdown(self._connection, socket.SHUT_RDWR)
        self.dismiss()

    def dismiss(self) -> None:
        self._connection = None
        self._alarm.cancel()
