"""What the server does when a score pad's log changes."""

from collections.abc import Callable
from contextlib import suppress

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.pad.sheet import Sheet
from engine.pad.table_ids import KEY_ENDING
from engine.sync.pads import PAD
from server.access.accounts import author_of, known_account
from server.events.table_pads import exchange
from server.refusal import Refusal
from server.store.connection import Database, LogRequest, Policy, column, one
from server.sync.logs import append, holders, name_of, read_log

MOST_EDITS = 1200
MOST_BYTES = 400_000
MOST_HOLDERS = 30
_PADS_PASSED_ON = 5


class PadPolicy(Policy):
    spares_the_unseen = True

    def __init__(self, on_change: Callable[[Database, int, Sheet], None]) -> None:
        self._on_change = on_change

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        """Refuses a new holder once a pad has as many as a table could gather."""
        accounts = holders(db, asker.log)
        if len(accounts) >= MOST_HOLDERS and asker.account not in accounts:
            raise Refusal("pad_crowded")

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        """Refuses edits to a full pad. It is replayed after every change, so it must stay small."""
        edits, size = one(db, "SELECT edits, bytes FROM logs WHERE number = ?", asker.log)
        if edits >= MOST_EDITS or size >= MOST_BYTES:
            raise RuleError("pad_full")

    def is_open_key(self, name: str, key: str) -> bool:
        """Whether it is the key of an event's table, whose QR code lies open in the room."""
        return key.endswith(KEY_ENDING)

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        with suppress(RuleError):  # its game has not arrived yet, or is one that we do not have
            self._on_change(db, log, Sheet(name_of(db, log).removeprefix(PAD), read_log(db, log)))
        exchange(db, log, any(edit["by"] != "server" for edit in edits))

    def pass_on(self, db: Database, removed: str, heir: str) -> None:
        """Has the heir go on scoring the account's latest pads."""
        sql = """SELECT log FROM log_holders AS held JOIN logs ON number = log
            WHERE account = ? AND held.name GLOB 'pad:*' ORDER BY logs.change DESC LIMIT ?"""
        for log in column(db, sql, known_account(db, heir), _PADS_PASSED_ON):
            if read_log(db, log, ["scorer"]).value("scorer") == author_of(removed):
                append(db, log, {"scorer": author_of(heir)})
