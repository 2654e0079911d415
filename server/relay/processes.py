"""Which server processes are running on this database."""

import time

from server.store.connection import Database, column

HEARTBEAT = 2.0
_PRESUMED_DEAD = 10.0


def note_alive(db: Database, process: str) -> None:
    now = time.time()
    db.execute("INSERT OR REPLACE INTO processes VALUES (?, ?)", [process, now])
    db.execute("DELETE FROM processes WHERE abs(seen - ?) > ?", [now, 6 * _PRESUMED_DEAD])


def running_processes(db: Database) -> set[str]:
    sql = "SELECT id FROM processes WHERE abs(seen - ?) < ?"  # the clock may have been set back
    return set(column(db, sql, time.time(), _PRESUMED_DEAD))
