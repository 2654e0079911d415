"""Timers, and the one that closes a connection which has outstayed its time."""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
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
        self.connection = connection
        self._alarm = Alarm(partial(_shut, connection))
        self._is_dismissed = False

    def allow(self, seconds: float | None) -> None:
        """Cuts the connection in that many seconds. None lets it stay for as long as it likes."""
        if seconds is None or self._is_dismissed:
            self._alarm.cancel()
        else:
            self._alarm.set(seconds)

    def cut(self) -> None:
        """Ends the connection, and so wakes whatever is waiting to read or write."""
        _shut(self.connection)
        self.dismiss()

    def dismiss(self) -> None:
        self._is_dismissed = True
        self._alarm.cancel()


def _shut(connection: socket.socket) -> None:
    with suppress(OSError):
        # Beneath TLS, whose own shutdown would pull its state from under a waiting read.
        socket.socket.shutdown(connection, socket.SHUT_RDWR)
