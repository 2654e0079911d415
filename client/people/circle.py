"""My people, as the server last listed them."""

from __future__ import annotations

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.settings import keep_aside, kept_aside
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.people.types import Circle, Person
    from engine.types import Json

_BETWEEN_REFRESHES = 2000


def known_circle() -> Circle:
    nobody: Circle = {"people": [], "blocked": [], "again": None, "standing": []}
    return kept_aside("people") or nobody


async def ask_people(method: str, path: str, body: Json | None = None) -> None:
    """Sends a request that is answered with my people, and keeps those. Raises Problem."""
    keep_aside("people", await call(method, path, body))


def as_guest(person: Person, seat: int | None = None) -> Json:
    fields: Json = {**person, "seat": seat}
    return {key: fields[key] for key in ("person", "name", "face", "flag", "seat") if key in fields}


class CircleScreen(Screen):
    """Draws at once from what is known, and again whenever the server has news of my people."""

    def open(self) -> None:
        self.problem: Problem | None = None
        self.has_asked = False
        self.draw()
        self.follow("people", self.refresh, _BETWEEN_REFRESHES)

    async def refresh(self) -> bool:
        try:
            await ask_people("GET", "people")
            self.problem = None
        except Problem as problem:  # the last list stands
            self.problem = problem
        self.has_asked = True
        if self.is_open:
            self.draw()
        return self.problem is None

    def draw(self) -> None:
        raise NotImplementedError
