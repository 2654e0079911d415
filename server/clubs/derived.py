"""Keeping a club's nights and counted pads in line with the desks' and the pads' own logs."""

import secrets
from datetime import UTC, datetime

from engine.clubs.club import Club
from engine.clubs.derived import last_entry, night_changes, only_adds_results, pad_changes
from engine.clubs.types import Changes
from engine.edits.log import Log
from engine.edits.types import Edit
from engine.errors import RuleError
from engine.pad.sheet import Sheet
from engine.tournament.event import is_pending, latest_matches
from engine.tournament.types import Event
from server.clubs import club_index, links
from server.clubs.club_index import club_log, read_roster
from server.clubs.links import Link
from server.events.withdrawal import removals_due
from server.store.connection import Database, column, one
from server.sync import logs
from server.sync.quotas import has_room


def night_changed(db: Database, desk_log: int, event: Event, edits: list[Edit]) -> None:
    """Rewrites the night that a desk is, if it is one of a club's."""
    link = links.night_of(db, desk_log)
    if link and club_index.is_known(db, link.club):
        is_mid_round = any(map(is_pending, latest_matches(event)))
        write_night(db, link, event, is_mid_round and not any(map(_is_correction, edits)))
        if not event["rounds"] and removals_due(db, desk_log):
            links.make_due(db, links.SHARE, "log = ?", desk_log)
    elif "club" in event and club_index.is_known(db, event["club"]["id"]):
        links.link_desks(db, event["club"]["id"], desk_log)


def _is_correction(edit: Edit) -> bool:
    """Whether a desk's edit may change what the club already shows, and not just add to it."""
    kind = edit["key"].partition("/")[0]
    is_about_people = kind in ("person", "member", "team", "out")
    return is_about_people or (kind in ("result", "players", "round") and bool(edit["replaces"]))


def write_night(db: Database, link: Link, event: Event, may_wait: bool = False) -> None:
    """Replaces whatever a device has written of the night, however new that claims to be.

    A night is one value, so a round's results wait to be written together when it ends.
    """
    log, night_id = club_log(db, link.club), link.key.partition("/")[2]
    standing = logs.read_log(db, log, [link.key])
    club = Club(standing, read_roster(db, log))
    changes = night_changes(club, night_id, event, _utc_day)
    is_behind = may_wait and only_adds_results(club, night_id, changes)
    links.change_link(db, link, is_behind=is_behind)
    if not is_behind:
        _write(db, log, standing, changes)


def _utc_day(milliseconds: int) -> str:
    seconds = min(max(milliseconds // 1000, 0), 2**33)
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def _write(db: Database, log: int, read: Log, changes: Changes) -> None:
    """Adds the server's edits to a club. Unlike a device's, they leave nothing due."""
    if changes and has_room(db, log):
        edits = read.write(changes, "server", lambda: secrets.token_hex(8))
        for edit in edits:
            logs.insert_edit(db, log, edit)
        logs.touch(db, log)
        logs.shrink(db, log, changes)
        logs.tell_of(db, log, [edit for edit in edits if edit["key"].startswith("name/")])


def pad_changed(db: Database, pad_log: int, sheet: Sheet) -> None:
    """Recounts a pad for each club that counts it."""
    for link in links.find_links(db, "key = ?", "pad/" + sheet.id):
        if club_index.is_known(db, link.club):
            recount(db, link, (pad_log, sheet))


def recount(db: Database, link: Link, in_hand: tuple[int, Sheet] | None = None) -> None:
    """Rewrites a counted result from its pad, which may already have been read."""
    log, pad_id = club_log(db, link.club), link.key.partition("/")[2]
    entries = logs.read_log(db, log, [link.key])
    entry = last_entry(entries, pad_id)
    pad_log = entry and _pad_of(db, link, entry.get("by", ""))
    if not pad_log or (in_hand and in_hand[0] != pad_log):
        return
    try:
        sheet = in_hand[1] if in_hand else Sheet(pad_id, logs.read_log(db, pad_log))
        match = sheet.as_match()
    except RuleError:  # its game has yet to arrive
        return
    if match and not _is_an_outsiders(db, link.club, pad_log):
        _write(db, log, entries, pad_changes(entries, pad_id, match[0], sheet.summary))


def _pad_of(db: Database, link: Link, enterer: str) -> int:
    """The pad that whoever entered the result holds, or last held."""
    sql = """SELECT held.log FROM club_phones
        JOIN devices ON id > author AND id < author || 'g' AND length(author) = 16
        JOIN log_holders AS held ON held.account = devices.account AND held.name = ?
        WHERE club = ? AND footing IN ('organiser', 'member') AND held.log IS NOT NULL
            AND ? IN (SELECT value FROM json_each(members))"""
    held = column(db, sql, link.key.replace("/", ":", 1), link.club, enterer)
    if held and link.log not in held:
        links.change_link(db, link, log=held[0])
        return held[0]
    return link.log if logs.holders(db, link.log) else 0


def _is_an_outsiders(db: Database, club: str, pad_log: int) -> bool:
    """Whether the last to write on a pad has left the club, or been removed from it."""
    sql = """SELECT json_extract(edit, '$.by') AS author FROM log_edits
        WHERE log = ? AND author != 'server' ORDER BY seq DESC LIMIT 1"""
    last = one(db, sql, pad_log)
    writer = last and club_index.author_membership(db, club, last[0])
    return bool(writer and not writer.is_present)
