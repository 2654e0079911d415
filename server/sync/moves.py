"""Work too long for one write, such as joining two histories. It is noted, then done in steps.

Everything that moves gets a new place in its feed, so devices may sync while a move is under way,
and a move that a crash interrupts is finished by the next request.
"""

import time

from server.limits import yield_to_tables
from server.store.connection import Database, one
from server.store.database import Store

_SLICE_SECONDS = 0.008
_busy: set[Store] = set()


def note_move(db: Database, kind: str, old: str | int, new: str | int | None) -> int:
    """Notes a move for `finish_moves`, unless it is noted already. Returns its number."""
    noted = one(db, "SELECT id FROM moves WHERE kind = ? AND old = ? AND new IS ?", kind, old, new)
    sql = "INSERT INTO moves (kind, old, new) VALUES (?, ?, ?)"
    return noted[0] if noted else db.execute(sql, [kind, old, new]).lastrowid or 0


def start_move(db: Database, kind: str, old: str | int, new: str | int | None) -> None:
    """Notes a move and takes its first step, which finishes a small one."""
    if kind != "keys":  # the old place is going, so moves into it go on to the new one
        db.execute("UPDATE moves SET new = ? WHERE new = ?", [new, old])
    move = note_move(db, kind, old, new)
    if not db.wiring.moves[kind](db, old, new):
        db.execute("DELETE FROM moves WHERE id = ?", [move])


def finish_moves(store: Store) -> None:
    """Takes steps until no move is left, unless another request is already doing so."""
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
        if not db.wiring.moves[kind](db, old, new):
            db.execute("DELETE FROM moves WHERE id = ?", [move])
        if time.perf_counter() > until:
            return
