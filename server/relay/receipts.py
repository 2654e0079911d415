"""Receipts: a table as it stood, sealed, which its players' phones keep with their match.

Only a server with this database's key can read or write one. So a receipt shows no tile to a phone,
and a server that was restored from a backup can believe whichever phone brings it back.
"""

import json
import zlib
from typing import TypedDict

from cryptography.fernet import Fernet, InvalidToken

from engine.records.record import split_record
from engine.records.types import Head
from engine.types import Json
from server.codes import digest
from server.relay.table_match import TableMatch
from server.store import tables
from server.store.connection import Database, one
from server.sync.matches import online_record


class Receipt(TypedDict):
    state: Json
    """The table's stored state, without its chat. Migrate it on reading if that changes."""
    hand: list[str]
    """What followed the latest deal, table talk included."""
    is_in_hand: bool
    copy: str
    """The digest of the players' copy of the match, which has every hand that has ended."""
    epochs: dict[str, int]
    """Each member's link epoch, by which a later removal is known."""


def issue_receipt(db: Database, match: TableMatch, state_text: str, is_in_hand: bool) -> None:
    """Puts a new receipt in the head of a match whose actions have been stored."""
    state: Json = {**json.loads(state_text), "chat": [], "last_hand": None}
    dealt, position = match.summary["checkpoint"]["position"], match.progress.position
    shown = online_record(db, match.id, dealt if is_in_hand else position)
    sql = "SELECT coalesce(max(stint), 0) FROM devices WHERE id = ?"
    receipt: Receipt = {
        "state": state,
        "hand": tables.actions_between(db, match.id, dealt + 1, position),
        "is_in_hand": is_in_hand,
        "copy": _digest_of(*split_record(shown)),
        "epochs": {device: one(db, sql, device)[0] for device in state["roster"]["members"]},
    }
    sealed = _cipher(db).encrypt(zlib.compress(json.dumps(receipt).encode()))
    tables.set_receipt(db, match.id, sealed.decode())


def receipt_in(db: Database, head: Head, log: list[str]) -> Receipt | None:
    """A copy's receipt, if this server issued it for exactly that copy."""
    sealed = head.get("receipt")
    if not (isinstance(sealed, str) and sealed.isascii()):
        return None
    try:
        receipt: Receipt = json.loads(zlib.decompress(_cipher(db).decrypt(sealed)))
    except InvalidToken:
        return None
    return receipt if receipt["copy"] == _digest_of(head, log) else None


def _cipher(db: Database) -> Fernet:
    return Fernet(one(db, "SELECT secret FROM receipt_key")[0])


def _digest_of(head: Head, log: list[str]) -> str:
    terms = [head.get(key) for key in ("id", "rules", "options", "start")]
    shuffles = [hand.get("shuffle") for hand in head.get("hands", [])]
    return digest(json.dumps([terms, shuffles, log], sort_keys=True))
