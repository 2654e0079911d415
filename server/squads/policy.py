"""Who may read and write a club match's log or a league's, and what follows from a change."""

import json

from engine.edits.types import Edit
from engine.squads.roles import LEAGUE, OWNER, PHONE, may_write
from engine.squads.values import check_value
from server.access.accounts import author_of, devices_of
from server.refusal import Refusal
from server.squads import access, fixtures
from server.store.connection import Database, LogRequest, Policy, column, one
from server.sync import logs
from server.sync.quotas import ACCESS_ROOM

MOST_EDITS = 6000
MOST_BYTES = 2_000_000


def _size(db: Database, log: int) -> tuple[int, int]:
    return one(db, "SELECT edits, bytes FROM logs WHERE number = ?", log)


def _refuse_fraction(text: str) -> None:
    """`1.0` passes for a whole number, and would then fail as an index."""
    raise Refusal("bad_message")


def _is_owners(db: Database, log: int, edit: Edit) -> bool:
    """Whether an edit changes the entry of an owner's device, or makes one."""
    if not edit["key"].startswith(PHONE):
        return False
    entries = [edit["value"], access.entry_of(db, log, [edit["key"].removeprefix(PHONE)])]
    return any(isinstance(each, dict) and OWNER in each["roles"] for each in entries)


class SquadsPolicy(Policy):
    """Checks each edit against its sender's roles.

    As with a club, the device that brings a log to the server is believed until another holds it.
    """

    is_global = True
    spares_the_unseen = True
    access_keys = (PHONE, "code")

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        if not edits and not _size(db, asker.log)[0]:
            raise Refusal("not_found")  # it would become the log's founder, with nothing to bring
        if not access.roles_held(db, asker.log, asker.device):
            if not access.is_believed(db, asker.log, asker.device, asker.account):
                raise Refusal("not_let_in")

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        key = edit["key"]
        check_value(self._kind, key, edit["value"])
        json.loads(json.dumps(edit["value"]), parse_float=_refuse_fraction)
        edits, size = _size(db, asker.log)
        share = ACCESS_ROOM if key.startswith(self.access_keys) else 1
        if edits >= MOST_EDITS * share or size >= MOST_BYTES * share:
            raise Refusal("over_quota")
        roles = access.roles_held(db, asker.log, asker.device)
        if not may_write(roles, key) or (OWNER not in roles and _is_owners(db, asker.log, edit)):
            if not access.is_believed(db, asker.log, asker.device, asker.account):
                raise Refusal("not_organiser")

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        keys = list(dict.fromkeys(edit["key"] for edit in edits))
        for edit in edits:
            if edit["key"].startswith(PHONE) and edit["value"] is None and edit["by"] != "server":
                access.put_out(db, log, edit["key"].removeprefix(PHONE))
        if not edits:
            for account in logs.holders(db, log):
                access.name_devices(db, log, account)
        if "code" in keys:
            access.follow_public_code(db, log)
        if logs.name_of(db, log).startswith(LEAGUE):
            slots = [key.partition("/")[2] for key in keys if key.startswith(("live/", "played/"))]
            for slot in dict.fromkeys(slots):
                fixtures.report(db, log, slot)
        elif any(not key.startswith(PHONE) for key in keys):
            fixtures.match_changed(db, log)

    def devices_changed(self, db: Database, account: str, removed: str | None) -> None:
        sql = "SELECT log FROM log_holders WHERE account = ? AND name GLOB ? AND log NOT NULL"
        for log in column(db, sql, account, self._kind + ":*"):
            if removed is None:
                access.name_devices(db, log, account)
            elif devices_of(db, account) and access.entry_of(db, log, [removed]):
                logs.append(db, log, {PHONE + author_of(removed): None})
