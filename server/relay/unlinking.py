"""Taking a device's seats and sight from it as it leaves an account."""

import time

from sqlite_utils import Database

from server.relay.saving import load_table, seats_at, state_text
from server.store import tables
from server.store.accounts import linked_devices


def unlink_device(db: Database, removed: str, remover: str) -> list[str]:
    """Call it while the two are still linked, and give its answer to `Relay.refresh` afterwards."""
    changed = []
    for code in tables.tables_open_to(db, removed, linked_devices(db, removed)):
        table = load_table(db, code)
        assert table
        table.roster.unlink(removed, remover, time.time())
        if table.reservation:
            table.reservation.unlink(removed, remover)
        tables.update_table(db, code, table.version + 1, state_text(table), table.open_for())
        tables.replace_seats(db, code, seats_at(table))
        changed.append(code)
    return changed
