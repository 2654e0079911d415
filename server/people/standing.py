"""Standing tables as their players have them: who comes, changing one, and opening each week's."""

import json
import time

from engine.people.types import Person, StandingTable
from server.access.accounts import account_of
from server.access.public_ids import account_known_as, ids_of
from server.people.choices import LEFT, LOG_NAME, STANDING, choose, chosen
from server.people.invitations import LIVE_SECONDS, Sent, store_invitation
from server.people.looks import as_now
from server.people.rights import may_invite
from server.people.schedule import MOST_STANDING, Standing, standing_in
from server.refusal import Refusal
from server.relay.guests import Guest
from server.relay.table_lists import table_line
from server.relay.table_rows import create_table
from server.relay.terms import Terms
from server.store.connection import Database, one
from server.sync import logs

OPENS_EARLY = 15 * 60
"""Seconds before its start at which a table opens, and its players are reminded."""
_OPENS_LATE = 2 * 3600
"""A server that was off for longer than this lets the week go."""


def players_at(db: Database, log: int, table_id: str, table: Standing) -> dict[int, str]:
    """By seat, the accounts that are expected: the owner's, and each that it may still invite.

    There are none in a removed device's copy of the log.
    """
    owner = account_known_as(db, table.owner["person"])
    if owner is None or logs.held_log(db, LOG_NAME, owner) != log:
        return {}
    players = {table.seat: owner}
    for seat, guest in enumerate(table.seats):
        account = guest and account_known_as(db, guest["person"])
        if account and account not in players.values() and may_invite(db, owner, account):
            if table_id not in chosen(db, account, LEFT):
                players[seat] = account
    return players


def _looks(db: Database, table: Standing, players: dict[int, str]) -> list[Person | None]:
    return [
        as_now(db, each["person"], each) if each and seat in players else None
        for seat, each in enumerate(table.seats)
    ]


def standing_tables_for(db: Database, account: str | None) -> list[StandingTable]:
    """The tables at which an account is expected, the soonest first."""
    sql = """SELECT DISTINCT log, id FROM standing_seats
        WHERE person IN (SELECT value FROM json_each(?))"""
    found: list[StandingTable] = []
    for log, table_id in db.execute(sql, [json.dumps(ids_of(db, account))]).fetchall():
        table = standing_in(db, log).get(table_id)
        players = players_at(db, log, table_id, table) if table else {}
        seat = next((seat for seat in players if players[seat] == account), None)
        if table is None or seat is None:
            continue
        seats = _looks(db, table, players)
        found.append(
            {
                "id": table_id,
                "is_mine": seat == table.seat,
                "owner": seats[table.seat] or table.owner,
                "rules": table.rules.id,
                "options": table.rules.options,
                "seat": seat,
                "seats": [None if at == seat else each for at, each in enumerate(seats)],
                "weekday": table.weekday,
                "time": table.time,
                "zone": table.zone,
                "call": table.call,
                "next": round(table.start_after(time.time()) * 1000),
                "table": _this_weeks(db, table_id, table),
            }
        )
    return sorted(found, key=lambda each: each["next"])


def _this_weeks(db: Database, table_id: str, table: Standing) -> str | None:
    sql = """SELECT table_code FROM invitations WHERE sender = ? AND standing = ? AND until > ?
        ORDER BY sent DESC"""
    row = one(db, sql, table.owner["person"], table_id, time.time())
    return row[0] if row and table_line(db, row[0], []) else None


def save_standing(db: Database, device: str, table_id: str, table: Standing) -> list[str]:
    """Makes or changes a standing table. Returns the guests' accounts to which its time is news."""
    account = account_of(db, device)
    log = logs.held_log(db, LOG_NAME, account)
    owned = standing_in(db, log)
    if table_id not in owned and len(owned) >= MOST_STANDING:
        raise Refusal("too_many_standing")
    before, told = owned.get(table_id), {}
    if log and before:
        table.seats[table.seat] = before.owner  # whichever of the owner's devices changes it
        if before.start_after(time.time()) == table.start_after(time.time()):
            told = players_at(db, log, table_id, before)
    choose(db, device, {STANDING + table_id: table.stored()})
    players = players_at(db, logs.held_log(db, LOG_NAME, account) or 0, table_id, table)
    return [each for each in players.values() if each not in (account, *told.values())]


def has_tables_due(db: Database) -> bool:
    sql = "SELECT 1 FROM standing_tables WHERE start <= ?"
    return one(db, sql + " LIMIT 1", time.time() + OPENS_EARLY) is not None


def open_one_due(db: Database) -> tuple[Sent, Standing, list[str]] | None:
    """Moves a table that is due on to next week, and opens this week's if it has a guest.

    Returns one of its invitations, the table, and the accounts to remind.
    """
    now = time.time()
    sql = "SELECT log, id, start FROM standing_tables WHERE start <= ? ORDER BY start LIMIT 1"
    if not (row := one(db, sql, now + OPENS_EARLY)):
        return None
    log, table_id, start = row
    table = standing_in(db, log).get(table_id)
    if table and start < now - _OPENS_LATE:
        start = table.start_after(now - _OPENS_LATE)
    is_due = start <= now + OPENS_EARLY
    sql = "UPDATE standing_tables SET start = ? WHERE log = ? AND id = ?"
    db.execute(sql, [table and (table.start_after(start) if is_due else start), log, table_id])
    if table is None or not is_due:
        return None
    players, owner = players_at(db, log, table_id, table), table.owner["person"]
    sql = "SELECT 1 FROM invitations WHERE sender = ? AND standing = ? AND sent = ?"
    if len(players) < 2 or one(db, sql, owner, table_id, start):
        return None
    guests = [guest_at(each, seat) for seat, each in enumerate(_looks(db, table, players)) if each]
    code = create_table(db, table.rules, Terms(), guests=guests)
    for guest in guests:
        sent = Sent(code, guest.person, owner, table_id, start, start + LIVE_SECONDS)
        store_invitation(db, sent)
    return sent, table._replace(seats=_looks(db, table, players)), list(players.values())


def guest_at(person: Person, seat: int | None) -> Guest:
    return Guest(person["person"], person["name"], person.get("face"), person.get("flag"), seat)
