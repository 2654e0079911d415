"""The socket on which the server says that something has changed."""

from __future__ import annotations

from client.platform.net.connection import Connection
from client.platform.net.identity import device_secret
from client.platform.net.problems import Problem
from client.platform.page import spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LONGEST_WAIT = 30_000


class News:
    """Calls `heard` with the subjects that have changed, or may have before they were followed.

    It calls `in_doubt` when the socket has come or gone, since anything may then have changed.
    """

    def __init__(self, heard: Callable[[list[str]], None], in_doubt: Callable[[], None]) -> None:
        self._heard, self._in_doubt = heard, in_doubt
        self._connection: Connection | None = None
        self._wanted: list[str] = []
        self._followed: list[str] = []

    def follow(self, topics: list[str]) -> None:
        """Follows these topics from now on. With none, the socket is closed."""
        is_same, self._wanted = topics == self._wanted, topics
        if not topics:
            self.close()
        elif self._connection is None:
            self._connection = Connection(device_secret(), self, "changed", _LONGEST_WAIT)
            spawn(self._connection.open())
        elif not is_same:
            self.connected()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._followed = None, []

    def connected(self) -> None:
        if self._connection is not None:
            spawn(self._ask(self._connection, self._wanted))

    async def _ask(self, connection: Connection, topics: list[str]) -> None:
        try:
            await connection.ask("follow", {"topics": topics})
        except Problem:  # it asks again on reconnecting, and the slow poll goes on meanwhile
            return
        if connection is self._connection:
            before, self._followed = self._followed, topics
            if before:
                self._heard([topic.partition("/")[0] for topic in topics if topic not in before])
            else:
                self._in_doubt()

    def heard(self, subjects: list[str]) -> None:
        self._heard(subjects)

    def disconnected(self) -> None:
        if self._followed:
            self._followed = []
            self._in_doubt()

    def turned_away(self, problem: Problem) -> None:
        self.close()
