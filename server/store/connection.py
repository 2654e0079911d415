"""A connection to SQLite, and what `create_app` hands it: each kind of log's policy, and moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlite_utils

from engine.edits.types import Edit


class Database(sqlite_utils.Database):
    wiring: Wiring


def one(db: sqlite_utils.Database, sql: str, *params: object) -> Any:
    """The first row of a query, or None."""
    rows = db.conn.execute(sql, params).fetchall()
    return rows[0] if rows else None


def column(db: sqlite_utils.Database, sql: str, *params: object) -> list[Any]:
    """The first value of each row of a query."""
    return [row[0] for row in db.conn.execute(sql, params).fetchall()]


@dataclass(frozen=True)
class LogRequest:
    """Who is asking for which log."""

    log: int
    name: str
    device: str
    account: str
    keys: tuple[str, ...] = ()
    """Those that the device presents."""


class Policy:
    """What differs between kinds of log. Each method runs inside a write, so must be quick."""

    is_global = False
    """Whether everyone who names the log reaches the same one, with no key."""
    spares_the_unseen = False
    """Whether a deletion is undone by edits from a linked device that the deleter had not seen."""
    access_keys: tuple[str, ...] = ()
    """The starts of the keys that say who may come in, which even a full log takes."""

    def front_matter(self, db: Database, log: int) -> list[Edit]:
        """What a new reader of a long log needs before the rest, to make a start with."""
        return []

    def welcome(self, db: Database, asker: LogRequest) -> None:
        """Lets in an account that has no log of this name on the server, if it needs no key."""

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        """Raises Refusal to refuse the log. With no edits, `db` may be only for reading."""

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        """Raises Refusal or RuleError to refuse one new edit."""

    def is_open_key(self, name: str, key: str) -> bool:
        """Whether a key is no secret, so that a removal has no reason to end it."""
        return self.is_global

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        """Acts on edits that were just stored. There are none when it is a holder that is new."""

    def renew_codes(self, db: Database, log: int) -> None:
        """Replaces the codes that a removal has just ended."""

    def devices_changed(self, db: Database, account: str, removed: str | None) -> None:
        """Acts on an account that has gained devices, or has lost the `removed` one."""

    def pass_on(self, db: Database, removed: str, heir: str) -> None:
        """Gives whatever names a removed device to one that its account still has."""

    def has_removed(self, db: Database, log: int, device: str) -> bool:
        """Whether a device's owner was put out, so that nothing may reach the log from them."""
        return False

    def united(self, db: Database, old: int, new: int) -> None:
        """Acts on two logs that turned out to be one. The number `old` goes out of use."""

    def abandoned(self, db: Database, log: int) -> bool:
        """Acts on a log whose last holder has let go. Returns whether to delete it."""
        return True


Step = Callable[[Database, Any, Any], bool]
"""Does a little of a move, from the old place to the new, and says whether any is left."""


@dataclass(frozen=True)
class Wiring:
    policies: Mapping[str, Policy] = field(default_factory=dict)
    """By kind, which is the part of a log's name before the colon."""
    moves: Mapping[str, Step] = field(default_factory=dict)
    """By the kind that is stored with a move."""
