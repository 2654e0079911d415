"""Work too long for one write, such as joining two histories. It is noted, then done in steps.

Everything that moves gets a new place in its feed, so devices may sync while a move is under way,
and a move that a crash interrupts is finished by the next request.
"""

import time
from collections.abc import Callable
from typing import Any

from sqlite_utils import Database

from server.limits import yield_to_tables
from server.store.database import Store, one

Step = Callable[[Database, Any, Any], bool]
"""Moves a little from the old place to the new, and says whether any is left."""

_SLICE_SECONDS = 0.008
_steps: dict[str, Step] = {}
_busy: set[Store] = set()


def define_move(kind: str, step: Step) -> None:
    _steps[kind] = step


def start_move(db: Database, kind: str, old: str | int, new: str | int | None) -> None:
    """A small move is over when this returns."""
    db.execute("UPDATE moves SET new = ? WHERE new = ?", [new, old])
    sql = "INSERT INTO moves (kind, old, new) VALUES (?, ?, ?)"
    move = db.execute(sql, [kind, old, new]).lastrowid
    if not _steps[kind](db, old, new):
        db.execute("DELETE FROM moves WHERE id = ?", [move])


def finish_moves(store: Store) -> None:
    """Returns at once if another request is already at it."""
    if store in _busy:
        return
    _busy.add(store)
    try:
        while one(store.reader, "SELECT 1 FROM moves"):
            store.write(_move_a_little)
            yield_to_tables()
    finally:
        _busy.remove(store)


def _move_a_little(db: Database) -> None:
    until = time.perf_counter() + _SLICE_SECONDS
    while row := one(db, "SELECT id, kind, old, new FROM moves ORDER BY id LIMIT 1"):
        move, kind, old, new = row
        if not _steps[kind](db, old, new):
            db.execute("DELETE FROM moves WHERE id = ?", [move])
        if time.perf_counter() > until:
            return
