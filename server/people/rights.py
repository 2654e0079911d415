"""Who may invite whom. It is the guest's own matches and clubs that say so."""

import json

from server.access.accounts import author_of, devices_of
from server.access.public_ids import ids_of
from server.people.choices import REMOVED, about, is_blocked_between
from server.store.connection import Database, column, one

_PRESENT = "footing IN ('organiser', 'member')"


def may_invite(db: Database, sender: str | None, guest: str | None) -> bool:
    """Whether one account's invitations reach another."""
    if sender is None or guest is None or sender == guest or is_blocked_between(db, sender, guest):
        return False
    last = last_met(db, guest, sender)
    if is_removed(db, guest, sender, last):
        return False
    return last is not None or _are_club_mates(db, sender, guest)


def knows(db: Database, account: str | None, other: str | None) -> bool:
    """Whether an account has met another, by its own word. That tells it nothing of a block."""
    if account is None or other is None or account == other:
        return False
    return last_met(db, account, other) is not None or bool(_shared_clubs(db, account, other))


def last_met(db: Database, account: str | None, other: str | None) -> str | None:
    """When an account's latest match with another started."""
    sql = """SELECT max(started) FROM sittings WHERE person IN (SELECT value FROM json_each(?))
        AND other IN (SELECT value FROM json_each(?))"""
    return one(db, sql, json.dumps(ids_of(db, account)), json.dumps(ids_of(db, other)))[0]


def is_removed(db: Database, account: str | None, other: str | None, last: str | None) -> bool:
    """Whether an account has removed another. A removal lasts until their next match."""
    return any(str(until) >= (last or "") for until in about(db, account, REMOVED, other).values())


def clubs_held_by(db: Database, account: str) -> dict[str, str]:
    """The member that an account is in each of its clubs.

    It must hold the club, since an organiser can put any phone on a roster.
    """
    sql = f"""SELECT club, person FROM club_phones
        WHERE author IN (SELECT value FROM json_each(?)) AND {_PRESENT} AND EXISTS (
            SELECT 1 FROM log_holders WHERE account = ? AND name = 'club:' || club AND log)"""
    authors = json.dumps([author_of(each) for each in devices_of(db, account)])
    return dict(db.execute(sql, [authors, account]).fetchall())


def _shared_clubs(db: Database, first: str, second: str) -> list[tuple[str, str, str]]:
    ours, theirs = clubs_held_by(db, first), clubs_held_by(db, second)
    return [(club, ours[club], theirs[club]) for club in ours if club in theirs]


def _are_club_mates(db: Database, first: str, second: str) -> bool:
    """After a takeover or a merge one member is several accounts, and a block binds them all."""
    shared = _shared_clubs(db, first, second)
    return bool(shared) and not any(
        is_blocked_between(db, ours, theirs)
        for club, our_member, their_member in shared
        for ours in _accounts_of(db, club, our_member)
        for theirs in _accounts_of(db, club, their_member)
    )


def _accounts_of(db: Database, club: str, member: str) -> list[str]:
    sql = """SELECT DISTINCT account FROM club_phones
        JOIN devices ON id > author AND id < author || 'g' WHERE club = ? AND person = ?"""
    return column(db, sql, club, member)


def members_devices(db: Database, club: str) -> dict[str, str]:
    """For each member with a phone that holds the club, the device that was used last."""
    sql = f"""SELECT person, id FROM club_phones JOIN devices ON id > author AND id < author || 'g'
        WHERE club = ? AND {_PRESENT} AND length(author) = 16 AND EXISTS (
            SELECT 1 FROM log_holders AS held
            WHERE held.account = devices.account AND held.name = 'club:' || club AND log)
        ORDER BY max(coalesce(last_seen, 0), added)"""
    return dict(db.execute(sql, [club]).fetchall())
