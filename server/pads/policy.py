"""Score pads on the server: each log is mirrored as a match, and older apps' pads are taken in."""

from contextlib import suppress

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.pad.from_record import table_key
from engine.pad.sheet import Sheet
from engine.records.referee import check_labels
from engine.sync.token_sets import PAD
from engine.tournament.event import read_score
from server.events import live_events
from server.refusal import Refusal
from server.store.connection import Database, LogRequest, Policy, one
from server.sync.logs import (
    holders,
    name_of,
    read_log,
)
from server.sync.matches import mirror_match

MOST_EDITS = 1200
MOST_BYTES = 400_000
MOST_HOLDERS = 30


class PadPolicy(Policy):
    spares_the_unseen = True

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        """Every holder's History is written after every change."""
        accounts = holders(db, asker.log)
        if len(accounts) >= MOST_HOLDERS and asker.account not in accounts:
            raise Refusal("pad_crowded")

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        """A pad is replayed whole after every change, so it must stay small."""
        if _is_full(db, asker.log):
            raise RuleError("pad_full")

    def is_open_key(self, name: str, key: str) -> bool:
        """The key of an event's table follows from the QR code that lies on it."""
        return key == table_key(name.removeprefix(PAD))

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        sheet = _mirror(db, log, holders(db, log))
        if sheet and edits:
            _tell_the_desk(db, sheet)


def _is_full(db: Database, log: int) -> bool:
    edits, size = one(db, "SELECT edits, bytes FROM logs WHERE number = ?", log)
    return edits >= MOST_EDITS or size >= MOST_BYTES


def _mirror(db: Database, log: int, accounts: list[str]) -> Sheet | None:
    try:
        sheet = Sheet(name_of(db, log).partition(":")[2], read_log(db, log))
        match = sheet.as_match()
        if match is None:
            return None
        check_labels(match[0])
    except RuleError:  # its game has not arrived yet, or comes from a later release
        return None
    for account in accounts:
        mirror_match(db, account, match[0], match[1], sheet.summary)
    return sheet


def _tell_the_desk(db: Database, sheet: Sheet) -> None:
    """A result must arrive even if the pad was closed before the signal returned."""
    code, _, token = sheet.event.partition("/matches/")
    report = sheet.report()
    if sheet.id != f"{code}-{token}" or not report["is_final"] or sheet.ruling:
        return
    said: live_events.KeptReport = {"token": token, "score": report["score"], "is_final": True}
    if "conceded" in report:
        said["conceded"] = report["conceded"]
    # The pad is kept whatever the event makes of it, and an open pad is told why.
    with suppress(Refusal, RuleError), db.atomic():
        live, match = live_events.table_of(db, code, token)
        last = live_events.last_report(db, code, match)
        if not (last and last["is_final"] and last["score"] == report["score"]):
            read_score(report["score"])
            live_events.take_report(db, live, match, said, True)
