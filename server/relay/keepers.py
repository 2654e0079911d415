"""The tables that this process has in memory: each stays while it is watched or worked on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from server.refusal import Refusal
from server.relay.keeper import Keeper
from server.relay.table import Table
from server.relay.venue import Venue

T = TypeVar("T")


class Keepers:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self.by_code: dict[str, Keeper] = {}

    @contextmanager
    def using(self, code: str) -> Iterator[Keeper]:
        if code not in self.by_code:
            self.by_code[code] = Keeper(code, self._venue, partial(self.tick, code))
        keeper = self.by_code[code]
        keeper.users += 1
        try:
            yield keeper
        finally:
            keeper.users -= 1
            if not keeper.users and not keeper.audience:
                keeper.rest()
                del self.by_code[code]

    def change(self, code: str, work: Callable[[Table, float], T]) -> T | None:
        """Changes a table from outside any socket. Returns None if the table has expired."""
        with self.using(code) as keeper:
            try:
                return keeper.change(work)
            except Refusal as refusal:
                if refusal.code != "no_such_table":
                    raise
                return None

    def catch_up(self, code: str) -> None:
        with self.using(code) as keeper:
            keeper.catch_up()

    def tick(self, code: str) -> None:
        with self.using(code) as keeper:
            keeper.tick()
