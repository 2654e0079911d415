"""Invitations. One stands while its table keeps the seat, and its sender may invite its guest."""

import json
import time
from collections.abc import Iterator
from typing import NamedTuple

from engine.online.types import TableLine
from engine.people.types import Invitation
from server.access.accounts import devices_of, linked_devices
from server.access.public_ids import account_known_as, ids_of
from server.people.choices import LEFT, LOG_NAME, chosen
from server.people.looks import as_now
from server.people.rights import may_invite
from server.people.schedule import standing_in
from server.refusal import Refusal
from server.relay.table_lists import table_line
from server.store.connection import Database, column
from server.sync import logs

LIVE_SECONDS, SLOW_SECONDS = 6 * 3600, 7 * 86_400
"""How long an invitation is shown."""
_MOST_SHOWN = 30
_AMONG = "IN (SELECT value FROM json_each(?1))"


class Sent(NamedTuple):
    table_code: str
    person: str
    sender: str
    standing: str
    """The id of the standing table that this is a week of, if any."""
    sent: float
    """For a standing table, when it starts."""
    until: float


def store_invitation(db: Database, sent: Sent) -> None:
    db.execute("INSERT OR REPLACE INTO invitations VALUES (?,?,?,?,?,?)", sent)


def shown_until(is_slow: bool) -> float:
    """When an invitation that is sent now stops being shown."""
    return time.time() + (SLOW_SECONDS if is_slow else LIVE_SECONDS)


def expire_invitations(db: Database) -> None:
    db.execute("DELETE FROM invitations WHERE until < ?", [time.time()])


def sent_to(db: Database, account: str | None) -> list[Sent]:
    """What has been sent to an account lately, the latest first, whether or not it still stands."""
    sql = f"SELECT * FROM invitations WHERE person {_AMONG} AND until > ?2 ORDER BY sent DESC"
    rows = db.execute(sql, [json.dumps(ids_of(db, account)), time.time()]).fetchall()
    return [Sent(*row) for row in rows]


def invitations_for(db: Database, account: str | None) -> list[Invitation]:
    found = {each["code"]: each for each in _still_open(db, account)}
    return list(found.values())[:_MOST_SHOWN]


def _still_open(db: Database, account: str | None) -> Iterator[Invitation]:
    for sent in sent_to(db, account):
        sender = account_known_as(db, sent.sender)
        if (sent.standing and sender == account) or may_invite(db, sender, account):
            line = table_line(db, sent.table_code, devices_of(db, sender or ""))
            if line and _waits_for(line, sent.person):
                if found := _described(db, account, sender, sent, line):
                    yield found


def _waits_for(line: TableLine, person: str) -> bool:
    return line["phase"] == "lobby" and any(each["person"] == person for each in line["guests"])


def _described(
    db: Database, account: str | None, sender: str | None, sent: Sent, line: TableLine
) -> Invitation | None:
    """None if its sender has left the table, or its standing table has ended."""
    seat = line["seat"]
    found: Invitation = {
        "code": sent.table_code,
        "sender": as_now(db, sent.sender, None if seat is None else line["players"][seat]),
        "rules": line["rules"],
        "slow": line["slow"],
        "there": [each["name"] for each in line["players"] if each],
        "sent": round(sent.sent * 1000),
        "until": round(sent.until * 1000),
    }
    if not sent.standing:
        return None if seat is None else found
    table = standing_in(db, logs.held_log(db, LOG_NAME, sender)).get(sent.standing)
    if table is None or sent.standing in chosen(db, account, LEFT):
        return None
    found["sender"] = as_now(db, sent.sender, table.owner)
    return {**found, "standing": sent.standing, "call": table.call}


def lobby_of(db: Database, device: str, code: str) -> TableLine:
    """The private lobby at which a device's owner sits. A wrong code is refused alike."""
    line = table_line(db, code, [device, *linked_devices(db, device)])
    if line is None or line["seat"] is None or line["quick"] or line["event"]:
        raise Refusal("not_seated")
    if line["phase"] != "lobby":
        raise Refusal("already_started")
    return line


def tables_for(db: Database, account: str | None, company: set[str | None]) -> Iterator[TableLine]:
    """The tables that were set up for a company, the earliest first.

    They are the lobbies at which an account has a place, and the matches that are being played now.
    """
    sql = f"""SELECT table_code FROM invitations WHERE (person {_AMONG} OR sender {_AMONG})
        AND until > ?2 GROUP BY table_code ORDER BY min(sent)"""
    invited = [each["code"] for each in invitations_for(db, account)]
    for code in column(db, sql, json.dumps(ids_of(db, account)), time.time()):
        sql = """SELECT account FROM invitations JOIN people ON id IN (person, sender)
            WHERE table_code = ?"""
        if set(column(db, sql, code)) == company:
            if line := table_line(db, code, devices_of(db, account or "")):
                has_place = line["seat"] is not None or code in invited
                if has_place if line["phase"] == "lobby" else _is_being_played(line):
                    yield line


def _is_being_played(line: TableLine) -> bool:
    people = [each for each in line["players"] if each and "person" in each]
    is_attended = any(not each.get("away") and not each.get("left") for each in people)
    return line["phase"] != "over" and is_attended
