"""Which desk each of a club's nights is, and which pad each of its counted results.

A log's name proves nothing, since anyone can make a log of any name. So a link is made to the log
that the right person holds: an organiser for a night, and whoever entered it for a pad.
"""

import json
from typing import NamedTuple, TypedDict

from engine.clubs.types import Footing, MemberId
from server.access.accounts import known_account
from server.clubs import club_index
from server.store.connection import Database
from server.sync.moves import note_move

SHARE, DERIVE = 1, 2
"""What is due for a link: to follow the roster, or to be worked out from its log as well."""


class Link(NamedTuple):
    club: str
    key: str
    """In the club's log, as `night/ID` or `pad/ID`."""
    log: int
    """0 for a pad that has not arrived."""
    standing: str | None
    """The club's `Standing` when a night's desk was last shared out, as JSON."""
    due: int
    since: int
    """The `seq` that the club's log had reached when a night was planned."""


class Standing(TypedDict):
    """All of a roster that matters to its desks."""

    organisers: dict[str, MemberId]
    """By account."""
    gone: dict[MemberId, Footing]


def find_links(db: Database, condition: str, *params: object) -> list[Link]:
    sql = "SELECT club, key, coalesce(log, 0), standing, due, since FROM club_links WHERE "
    return [Link(*row) for row in db.execute(sql + condition, params).fetchall()]


def night_of(db: Database, desk_log: int) -> Link | None:
    return next(iter(find_links(db, "log = ?", desk_log)), None)


def standing_of(db: Database, club: str) -> Standing:
    roster = club_index.read_roster(db, club_index.club_log(db, club))
    gone = [each for each in sorted(roster.names) if roster.footing(each) in ("left", "removed")]
    return {"organisers": _organisers(db, club), "gone": {m: roster.footing(m) for m in gone}}


def _organisers(db: Database, club: str) -> dict[str, MemberId]:
    return {
        account: club_index.require_member(db, club, device).person
        for device in sorted(club_index.devices_with(db, club, "organiser"))
        if club_index.is_held_by(db, club, account := known_account(db, device) or "")
    }


def link_desks(db: Database, club: str, only: int | None = None) -> None:
    """Links the desks that an organiser holds and that an organiser has given to the club.

    That is done by naming the club at the desk, or by listing the night in the club.
    """
    sql = """INSERT OR IGNORE INTO club_links (club, key, log, due, since)
        SELECT ?1, 'night/' || substr(name, 6), log, ?2, coalesce(
            (SELECT min(seq) FROM log_edits WHERE log = ?5 AND key = 'night/' || substr(name, 6)),
            (SELECT max(seq) FROM log_edits)) FROM log_holders AS held
        WHERE account IN (SELECT key FROM json_each(?3)) AND name GLOB 'desk:*'
        AND log = coalesce(?4, log) AND log NOT IN (SELECT log FROM club_links WHERE log = held.log)
        AND EXISTS (SELECT 1 FROM log_edits WHERE log = held.log AND key = 'about/club'
            AND json_extract(edit, '$.value.id') = ?1 AND (
                json_extract(edit, '$.by') IN (
                    SELECT author FROM club_phones WHERE club = ?1 AND footing = 'organiser')
                OR EXISTS (SELECT 1 FROM log_edits
                    WHERE log = ?5 AND key = 'night/' || substr(name, 6))))"""
    organisers, log = json.dumps(_organisers(db, club)), club_index.club_log(db, club)
    if db.execute(sql, [club, DERIVE, organisers, only, log]).rowcount:
        note_move(db, "clubs", "", None)


def follow_roster(db: Database, club: str) -> None:
    """Has the club's desks shared out again, if its `Standing` has changed."""
    standing = json.dumps(standing_of(db, club))
    sql = "UPDATE clubs SET standing = ?1 WHERE id = ?2 AND standing IS NOT ?1"
    if db.execute(sql, [standing, club]).rowcount:
        make_due(db, SHARE, "club = ? AND key GLOB 'night/*'", club)


def follow_edits(db: Database, club: str, keys: list[str]) -> None:
    """Has the nights and pads that a device has just written worked out from their own logs."""
    for key in dict.fromkeys(keys):
        if key.startswith("pad/"):
            sql = "INSERT OR IGNORE INTO club_links (club, key, due) VALUES (?, ?, 0)"
            db.execute(sql, [club, key])
        if key.startswith(("pad/", "night/")):
            make_due(db, DERIVE, "club = ? AND key = ?", club, key)


def catch_up(db: Database) -> None:
    """Has the results that were waiting for the end of their round written all the same."""
    make_due(db, DERIVE, "is_behind")


def make_due(db: Database, work: int, condition: str, *params: object) -> None:
    sql = "UPDATE club_links SET due = max(due, ?) WHERE " + condition
    if db.execute(sql, [work, *params]).rowcount:
        note_move(db, "clubs", "", None)


def change_link(db: Database, link: Link, **columns: object) -> None:
    sets = ", ".join(name + " = ?" for name in columns)
    sql = f"UPDATE club_links SET {sets} WHERE club = ? AND key = ?"
    db.execute(sql, [*columns.values(), link.club, link.key])


def unlink(db: Database, link: Link) -> None:
    db.execute("DELETE FROM club_links WHERE club = ? AND key = ?", [link.club, link.key])
