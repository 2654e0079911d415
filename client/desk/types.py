"""What the desk's modules pass to one another. For type checking only."""

from collections.abc import Callable
from typing import Protocol

from client.desk.feed import Feed
from client.desk.storage import OpenDesk
from engine.tournament.types import Event


class Host(Protocol):
    """The desk's screen, as its tabs see it."""

    desk: OpenDesk
    feed: Feed
    tab: str

    def draw(self) -> None: ...

    def has_unsettled_results(self) -> bool: ...

    async def change(self, change: Callable[[Event], object]) -> bool: ...
