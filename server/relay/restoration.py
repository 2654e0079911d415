"""Taking back, from a phone's receipt, the play that a restore from a backup has lost."""

import json
import time

from engine.games import rules_of
from engine.play.actions import begins_hand
from engine.records.record import compare_logs
from engine.records.shuffle import shuffled_by
from engine.sync.types import MatchCopy
from server.relay.clock import stored_due
from server.relay.receipts import Receipt, issue_receipt
from server.relay.table import Table
from server.relay.table_rows import (
    add_to_histories,
    load_table,
    report_result,
    seats_at,
    state_text,
    table_in,
)
from server.relay.venue import Venue
from server.store import tables
from server.store.connection import Database, one
from server.store.tables import StoredAction, TableRow
from server.sync.matches import is_online

_NO_END = 10**9


def is_lost(db: Database, venue: Venue, copy: MatchCopy, receipt: Receipt) -> bool:
    """Whether a receipt has play that the database lacks, and that should stand.

    A restored table may have played on before the receipt came. What happened first then stands,
    unless the table has since ended more hands: a phone must not sit on a receipt until it loses.
    """
    match_id, match = copy["head"]["id"], receipt["state"]["match"]
    if not is_online(db, match_id):  # its table may only have expired
        return bool(receipt["state"]["moved"] > time.time() - venue.settings.keep_days * 86_400)
    theirs = [each.action for each in _actions_of(copy, receipt)]
    relation = compare_logs(theirs, tables.actions_between(db, match_id, 0, _NO_END))
    if relation != "forked":
        return relation == "ahead"
    taken_back = tables.actions_between(db, match_id, 0, tables.vouched_for(db, match_id))
    if compare_logs(theirs, taken_back) == "forked":  # it is of the play that was set aside
        return False
    if match["summary"]["winner"] is not None:
        return True
    table = load_table(db, match["head"]["table_code"])
    if not (table and table.match and table.match.id == match_id) or table.phase == "over":
        return False
    return bool(match["summary"]["hands"] >= table.match.summary["hands"])


def take_back(db: Database, venue: Venue, copy: MatchCopy, receipt: Receipt) -> list[str]:
    """Stores a match as its receipt has it. Returns the tables that the relay must `refresh`."""
    if not is_lost(db, venue, copy, receipt):
        return []
    head = receipt["state"]["match"]["head"]
    code, now = head["table_code"], time.time()
    stored = load_table(db, code)
    tables.replace_actions(db, code, head, _actions_of(copy, receipt))
    table = table_in(db, TableRow(code, 0, now, json.dumps(receipt["state"]), "[]", None))
    _pass_over_the_removed(db, table, receipt["epochs"], now)
    table.reopen(now)
    table.chat = stored.chat if stored else []
    match, text = table.playing(), state_text(table)
    issue_receipt(db, match, text, table.is_in_hand)
    if table.is_in_hand:
        add_to_histories(db, table, copy["summary"], match.summary["checkpoint"]["position"])
    else:
        report_result(db, table, venue)
    if stored and stored.match and stored.match.head["started"] > head["started"]:
        return []  # the table has gone on to another match
    tables.insert_table(db, code, table.club, text)
    tables.update_table(db, code, stored.version + 1 if stored else 1, text, None, "[]")
    tables.replace_seats(db, code, seats_at(table))
    tables.set_deadline(db, code, stored_due(table, venue.settings))
    return [code]


def _actions_of(copy: MatchCopy, receipt: Receipt) -> list[StoredAction]:
    """The match's actions. The earlier hands lack their table talk, and so leave a gap."""
    match, log = receipt["state"]["match"], copy["log"]
    if not receipt["is_in_hand"]:
        log = log[: copy["summary"]["checkpoint"]["position"]]
    shuffles = (hand.get("shuffle") for hand in copy["head"].get("hands", []))
    dealt, shuffle = match["summary"]["checkpoint"]["position"], match["shuffle"]
    return [
        *(
            StoredAction(at, action, None, next(shuffles, None) if begins_hand(action) else None)
            for at, action in enumerate(log)
        ),
        StoredAction(dealt, shuffled_by(shuffle, rules_of(match["head"])), None, shuffle),
        *(StoredAction(at, each, None, None) for at, each in enumerate(receipt["hand"], dealt + 1)),
    ]


def _pass_over_the_removed(db: Database, table: Table, epochs: dict[str, int], now: float) -> None:
    """Gives the place of each device that has since been removed to one that its account kept."""
    sql = "SELECT id FROM marks JOIN devices USING (account) WHERE token = ? AND id != ?"
    for device, epoch in epochs.items():
        if heir := one(db, sql, f"{device}.{epoch}", device):
            table.unlink(device, heir[0], now)
