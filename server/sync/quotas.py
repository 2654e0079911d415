"""How much one account may keep. A match takes about 5 KB, so there is room for 30,000."""

from collections.abc import Callable

from engine.edits.edit import MOST_EDITS
from engine.sync.token_sets import adds_to
from engine.sync.types import TokenSet
from server.refusal import Refusal
from server.store.connection import Database, one

ACCOUNT_BYTES = 150 * 2**20
MOST_LOGS = 30_000
LOG_BYTES = 20 * 2**20
ACCESS_ROOM = 1.1
"""How far past its limits a log may go with edits that change who may come in."""
MOST_DEVICES = 50
ROW_BYTES = 300


def bytes_left(db: Database, account: str) -> int:
    """What an account may still store, after its matches and the logs that it holds."""
    sql = """SELECT count(*), total(bytes) + (SELECT total(stored) FROM accounts WHERE id = ?1)
        FROM log_holders LEFT JOIN logs ON number = log WHERE account = ?1"""
    logs, stored = one(db, sql, account)
    return 0 if logs >= MOST_LOGS else ACCOUNT_BYTES - int(stored)


def has_room(db: Database, log: int, share: float = 1) -> bool:
    """Whether a log is within some share of its limits."""
    count, size = one(db, "SELECT edits, bytes FROM logs WHERE number = ?", log)
    return count < share * MOST_EDITS and size < share * LOG_BYTES


class Allowance:
    """What one request may store. `spend` charges bytes to its address, or raises Refusal."""

    def __init__(self, db: Database, account: str, spend: Callable[[int], None]) -> None:
        self._db, self._account, self._spend = db, account, spend
        self._left: int | None = None

    def note_tokens(self, offered: TokenSet, stored: TokenSet) -> None:
        """Charges new tokens to the address alone, so that a full account can still delete."""
        if adds_to(offered, stored):
            self._spend(ROW_BYTES + 4 * len(str(offered)))

    def take_for_access(self, size: int) -> None:
        """Charges the address alone, so that a full account can still put someone out."""
        self._spend(size)

    def take(self, size: int) -> None:
        if size <= 0:
            return
        if self._left is None:
            self._left = bytes_left(self._db, self._account)
        if size > self._left:
            raise Refusal("over_quota")
        self._spend(size)
        self._left -= size
