"""Taking a device's seats and sight from it as it leaves an account."""

from sqlite_utils import Database

from server.access.accounts import linked_devices
from server.store.tables import note_unlinked


def unlink_device(db: Database, removed: str, remover: str) -> list[str]:
    """Call it while the two are still linked, and give its answer to `Relay.refresh` afterwards.

    There may be hundreds of tables, so each is only marked, and changes as it is next loaded.
    """
    return note_unlinked(db, removed, remover, linked_devices(db, removed))
