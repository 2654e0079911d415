"""What all the tables of one process share."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from engine.records.types import Summary
from server.push.messages import table_words
from server.push.pusher import Pusher
from server.relay.announcements import Notice
from server.relay.club_tables import ClubHooks
from server.relay.guests import PeopleHooks
from server.relay.processes import running_processes
from server.relay.table import Table
from server.relay.wall_clock import WallClock
from server.settings import Settings
from server.store.connection import Database
from server.store.database import Store


class EventHooks(NamedTuple):
    """What the relay tells events. Each runs inside a write."""

    hear_table: Callable[[Database, str, str, Summary, bool, int | None], None]
    expire: Callable[[Database, float], None]


@dataclass
class Venue:
    settings: Settings
    store: Store
    pusher: Pusher
    clubs: ClubHooks
    events: EventHooks
    people: PeopleHooks
    send: Callable[[str, str], None]
    """Queues a frame's text for a socket."""
    ring: Callable[[str], None] = lambda code: None
    """Tells the other processes that a table has changed."""
    process: str = field(default_factory=lambda: secrets.token_hex(4))
    running: set[str] = field(default_factory=set)
    clock: WallClock = field(default_factory=WallClock)
    is_closing: bool = False

    def is_running(self, process: str) -> bool:
        """Whether another process still serves its sockets."""
        if self.settings.redis and process not in self.running:
            self.running = running_processes(self.store.reader)
        return process in self.running

    def push(self, table: Table, notice: Notice) -> None:
        words = table_words(notice.kind, notice.names)
        # Where no bot covers, a late move is still wanted.
        is_bound = table.terms.cover or notice.kind == "deadline"
        is_bound = is_bound and notice.kind not in ("covered", "paused")
        until = table.deadline if is_bound and table.deadline and not table.is_finished else inf
        url = f"#/t/{table.code}"
        self.pusher.send([notice.device], kind=notice.kind, url=url, words=words, until=until)
