"""What the app keeps fresh from the server. The sync schedule wakes each when it has changed."""

from __future__ import annotations

from browser import document, window

from client.platform.chance import below
from client.platform.page import announce, now, spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

_FIRST_RETRY, _LAST_RETRY, _MOST_RETRIES = 1500, 8000, 12

followers: list[Follower] = []


def retry_wait(failures: int) -> int | None:
    """How long to wait after that many failures in a row, or None to leave it to the slow poll."""
    if not 0 < failures <= _MOST_RETRIES:
        return None
    wait = min(_FIRST_RETRY << failures - 1, _LAST_RETRY)
    return wait + below(wait // 4)


class Follower:
    """Calls `fetch` when woken: one at a time, `gap` milliseconds apart, and never while hidden.

    `fetch` returns whether it reached the server, and is soon tried again if not.
    """

    def __init__(self, topic: str, fetch: Callable[[], Awaitable[bool]], gap: int) -> None:
        self.topic, self.subject, self.gap = topic, topic.partition("/")[0], gap
        self._fetch = fetch
        self._is_busy = self._is_wanted = False
        self._timer = self._began = self._failures = 0
        followers.append(self)
        announce("following")

    def stop(self) -> None:
        followers.remove(self)
        window.clearTimeout(self._timer)
        announce("following")

    def wake(self) -> None:
        self._is_wanted = True
        if not self._is_busy:
            self._run_in(min(self.gap, max(0, self._began + self.gap - now())))

    def _run_in(self, milliseconds: int) -> None:
        window.clearTimeout(self._timer)
        if self in followers:
            self._timer = window.setTimeout(lambda: spawn(self._run()), milliseconds)

    async def _run(self) -> None:
        if document.hidden:  # all are woken when the page is shown
            return
        self._is_busy, self._is_wanted, self._began = True, False, now()
        try:
            has_reached = await self._fetch()
        finally:
            self._is_busy = False
        self._failures = 0 if has_reached else self._failures + 1
        if self._is_wanted:
            self.wake()
        elif wait := retry_wait(self._failures):
            self._run_in(wait)
