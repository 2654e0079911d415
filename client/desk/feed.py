"""An event as the server shows it to the room, and the time that all its phones go by."""

from __future__ import annotations

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import now
from client.platform.settings import change_setting, setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event

_NOTICEABLE = 20_000
_LASTING = ("no_such_code", "new_code", "update_needed", "server_older")


def event_time() -> int:
    """Returns the time by the server's clock, since officials' own clocks may differ."""
    return now() + (setting("event_clock") or 0)


def note_server_time(time: int) -> None:
    if abs(time - event_time()) > _NOTICEABLE:
        change_setting("event_clock", time - now())


class Feed:
    def __init__(self, route: str = "events") -> None:
        self._route = route
        self.event: Event | None = None
        self.problem: Problem | None = None
        self._version = ""
        self._asked = self._answered = 0

    @property
    def is_answered(self) -> bool:
        """Whether asking again would bring the same answer."""
        return self.problem is None or self.problem.code in _LASTING

    async def refresh(self, code: str) -> bool:
        """Returns whether there is anything new. An unchanged event is not sent again."""
        self._asked += 1
        turn, began, before = self._asked, now(), self._state()
        try:
            reply, problem = await call("GET", f"{self._route}/{code}?seen={self._version}"), None
        except Problem as failure:
            reply, problem = {}, failure
        if turn < self._answered:  # overtaken by a later answer
            return False
        self._answered, self.problem = turn, problem
        if "event" in reply:
            reply["event"]["code"] = code
            self.event, self._version = reply["event"], reply["version"]
        elif problem and problem.code == "no_such_code":
            self.event, self._version = None, ""
        if reply and now() - began < _NOTICEABLE:
            note_server_time(reply["now"])
        return self._state() != before

    def _state(self) -> list[object]:
        return [self._version, self.problem and self.problem.code]
