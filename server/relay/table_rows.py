"""A table as rows of the database, and back again."""

import json
import secrets
import time
from collections.abc import Iterable

from engine.codes import new_code
from engine.games import rules_for
from engine.play.rules import Rules
from engine.records.progress import begin, resume
from engine.records.types import Head, Summary
from engine.types import Json
from server.access.accounts import account_of
from server.access.sittings import note_match
from server.relay.club_tables import club_result
from server.relay.guests import Guest
from server.relay.receipts import issue_receipt
from server.relay.reservation import Reservation
from server.relay.roster import Connection, Member, Roster
from server.relay.table import Table
from server.relay.table_match import TableMatch
from server.relay.terms import Terms
from server.relay.venue import Venue
from server.store import tables
from server.store.connection import Database
from server.store.tables import Seat
from server.sync import matches

_encode = json.JSONEncoder(separators=(",", ":"), default=vars, check_circular=False).encode
_USUAL = {**vars(Member("")), "name": None, "id": None}


def state_text(table: Table) -> str:
    """A table as JSON, without its version. The table has changed exactly when this has."""
    match, roster = table.match, table.roster
    members = {device: _unusual_fields(member) for device, member in roster.members.items()}
    return _encode(
        {
            "rules": table.rules.id,
            "options": table.rules.options,
            "terms": table.terms,
            "club": table.club,
            "reservation": table.reservation,
            "request": table.request,
            "roster": {**vars(roster), "members": members},
            "match": match
            and {
                "head": match.head,
                "summary": match.summary,
                "position": match.progress.position,
                "bot_moves": match.bot_moves,
                "shuffle": match.shuffle,
                "conceded_by": match.conceded_by,
                "is_substituted": match.is_substituted,
                "counted": match.counted,
            },
            "tally": table.tally,
            "chat": table.chat,
            "seed": table.seed,
            "moved": table.moved,
            "deadline": table.deadline,
            "is_reminded": table.is_reminded,
            "last_hand": table.last_hand,
        }
    )


def _unusual_fields(member: Member) -> Json:
    """A member's fields, without the many that have their defaults."""
    return {key: value for key, value in vars(member).items() if value != _USUAL[key]}


def load_table(db: Database, code: str) -> Table | None:
    row = tables.table_row(db, code)
    return row and table_in(db, row)


def table_in(db: Database, row: tables.TableRow) -> Table:
    state = json.loads(row.state)
    state["rules"] = rules_for(state["rules"], state.pop("options"))
    state["terms"] = Terms(**state["terms"])
    state["reservation"] = state["reservation"] and Reservation(**state["reservation"])
    state["roster"] = _roster(state["roster"])
    state["match"] = state["match"] and _match(db, state["match"])
    table = Table(row.code, version=row.version, **state)
    for removed, remover in json.loads(row.unlinked):
        table.unlink(removed, remover, time.time())
    return table


def _roster(stored: Json) -> Roster:
    members = {device: Member(**fields) for device, fields in stored.pop("members").items()}
    for member in members.values():
        member.sockets = {sid: Connection(*each) for sid, each in member.sockets.items()}
    stored["guests"] = [Guest(*each) for each in stored.get("guests", [])]
    return Roster(members, **stored)


def _match(db: Database, stored: Json) -> TableMatch:
    """Restores a table's match. Only the latest hand is replayed, however long it has run."""
    head, summary, position = stored.pop("head"), stored.pop("summary"), stored.pop("position")
    recent = tables.actions_between(db, head["id"], summary["checkpoint"]["position"], position)
    return TableMatch(head, resume(head, summary, recent), **stored)


def seats_at(table: Table) -> list[Seat]:
    """Every device that has a claim on the table, whether or not it has come."""
    members = table.roster.members
    seats = {
        device: Seat(device, each.seat, not each.dismissed) for device, each in members.items()
    }
    for seat, holders in enumerate(table.reservation.holders if table.reservation else ()):
        for device in holders or ():
            seats.setdefault(device, Seat(device, seat, False))
    return list(seats.values())


def create_table(
    db: Database,
    rules: Rules,
    terms: Terms,
    club: str | None = None,
    reservation: Reservation | None = None,
    guests: Iterable[Guest] = (),
) -> str:
    table = Table("", rules, terms, club, reservation)
    table.keep_seats(guests)
    return store_new_table(db, table)


def store_new_table(db: Database, table: Table) -> str:
    """Gives a table a code of its own, and returns it."""
    while True:
        table.code = new_code(secrets.randbelow)
        if tables.insert_table(db, table.code, table.club, state_text(table)):
            tables.replace_seats(db, table.code, seats_at(table))
            return table.code


def save_play(db: Database, table: Table, text: str, venue: Venue) -> None:
    """Stores the match's new actions, and its result for everyone who keeps one.

    The players get a new receipt at the end of each hand, and at a slow table with every move.
    """
    match = table.match
    if match is None:
        return
    tables.add_actions(db, table.code, match.head, match.unsaved)
    if match.has_unsaved_result:
        issue_receipt(db, match, text, table.is_in_hand)
        report_result(db, table, venue)
    elif match.unsaved and table.terms.is_slow:
        issue_receipt(db, match, text, table.is_in_hand)
        if match.summary["checkpoint"]["position"] == 0:
            add_to_histories(db, table, begin(match.head).summary, 0)
        else:
            for account in tables.accounts_holding(db, match.id):
                matches.touch(db, account, match.id)


def report_result(db: Database, table: Table, venue: Venue) -> None:
    """Tells the histories, the event and the club how a hand has ended."""
    match = table.playing()
    summary, reservation = match.summary, table.reservation
    add_to_histories(db, table, summary, match.progress.position)
    if reservation and reservation.event:
        is_time_up = reservation.stopped == "time"
        venue.events.hear_table(
            db, reservation.event, table.code, summary, is_time_up, summary["conceded"]
        )
    if table.club and match.phase == "over":
        venue.clubs.record_result(db, club_result(table, table.club))


def add_to_histories(db: Database, table: Table, summary: Summary, position: int) -> None:
    """Puts the match in its players' histories, up to a position at which no tile was secret."""
    match = table.playing()
    record = matches.online_record(db, match.id, position) if match.phase == "over" else None
    for device, member in table.roster.members.items():
        if member.seat is None or member.absent or (member.substitute and record is None):
            continue
        players = list(match.head["players"])
        for seat, other in table.roster.seated().items():
            is_acquaintance = other.own and member.own and not other.substitute
            if is_acquaintance or (other is member and member.substitute):
                players[seat] = other.seen_by(member)
        head: Head = {**match.head, "viewpoint": member.seat, "players": players}
        own = record and {**record, **head}
        account = account_of(db, device)
        matches.put_match(db, account, head, summary, position, own)
        note_match(db, account, head, is_witnessed=True)
