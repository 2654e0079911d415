"""Taking over a club, an event or a league on the host's word, as when a laptop has died."""

import secrets
import time
from typing import NamedTuple

from engine.clubs import changes
from engine.clubs.roster import LONGEST_NAME
from engine.clubs.types import Changes
from engine.codes import new_code
from engine.squads.roles import LEAGUE, MATCH
from engine.types import Json
from server.access.accounts import LINK_SECONDS, account_of, author_of, linked_devices
from server.clubs import club_index, links
from server.codes import digest, tidy_text
from server.events.officials import make_owner
from server.refusal import Refusal
from server.squads import access as squads
from server.store import grants
from server.store.connection import Database, column
from server.sync import logs

_ADDRESSES = {"desk": "desk/", "club": "clubs/", "league": "league/", "squads": "club-match/"}


class Holding(NamedTuple):
    """A club, an event, a league or a club match that can be taken over."""

    log: int
    """For a club's night, that of the club, whose organisers own its nights."""
    kind: str
    title: str
    date: str = ""
    club: str = ""


def _text(db: Database, log: int, key: str) -> str:
    value = logs.read_log(db, log, [key]).value(key)
    return value if isinstance(value, str) else ""


def _of_squads(db: Database, log: int) -> Holding | None:
    found = logs.read_log(db, log, ["about", "squad/", "started"])
    about, started = found.value("about"), found.value("started")
    if isinstance(about, dict):
        return Holding(log, "league", about["name"], about["first"])
    if isinstance(started, int):
        day = time.strftime("%Y-%m-%d", time.localtime(min(started / 1000, time.time())))
        return Holding(log, "match", f"{found.value('squad/0')} – {found.value('squad/1')}", day)
    return None


def _all_of_squads(db: Database, kind: str) -> list[Holding]:
    numbers = column(db, "SELECT number FROM logs WHERE name GLOB ?", kind + "*")
    return [each for log in numbers if (each := _of_squads(db, log))]


def holdings(db: Database) -> list[Holding]:
    """Every club and league, and then every event and club match, the latest first."""
    clubs = {
        club: Holding(log, "club", _text(db, log, "club/name"))
        for club in column(db, "SELECT id FROM clubs")
        if (log := logs.find_log(db, "club:" + club))
    }
    events: dict[str, Holding] = {}
    # A removed device has a copy of its own, under the same name. The one with a key is the event.
    sql = """SELECT number, name FROM logs WHERE name GLOB 'desk:*'
        ORDER BY EXISTS (SELECT 1 FROM grants WHERE log = number), number"""
    for log, name in db.execute(sql).fetchall():
        about = logs.read_log(db, log, ["about/game", "about/deleted"])
        if about.value("about/game") and not about.value("about/deleted"):
            event = Holding(
                log, "event", _text(db, log, "about/title"), _text(db, log, "about/date")
            )
            link = links.night_of(db, log)
            club = clubs.get(link.club) if link else None
            events[name] = event._replace(log=club.log, club=club.title) if club else event
    nights = [*events.values(), *_all_of_squads(db, MATCH)]
    nights.sort(key=lambda each: each.date, reverse=True)
    return [*clubs.values(), *_all_of_squads(db, LEAGUE), *nights]


def new_takeover_code(db: Database, log: int) -> str:
    """Makes a code with which one device takes over what a log holds."""
    code = new_code(secrets.randbelow, 12)
    grants.give(db, "takeover", digest(code), log=log, until=time.time() + LINK_SECONDS)
    return code


def _grant_for(db: Database, code: str, device: str) -> grants.Grant:
    grant = grants.find(db, "takeover", digest(code))
    if grant is None or grant.used_by not in ("", device):
        raise Refusal("no_such_code")
    return grant


def describe_takeover(db: Database, code: str, device: str) -> Json:
    """What a code takes over and, if the device is not in that club, whom it could be."""
    log = _grant_for(db, code, device).log
    kind, _, club = logs.name_of(db, log).partition(":")
    if kind != "club":
        found = None if kind == "desk" else _of_squads(db, log)
        kind, title = (
            (found.kind, found.title) if found else ("event", _text(db, log, "about/title"))
        )
        return {"kind": kind, "title": title, "needs_name": False, "members": []}
    roster, mine = club_index.read_roster(db, log), club_index.membership(db, club, device)
    is_new = not (mine and mine.is_present)
    people = dict.fromkeys(roster.organisers + roster.present() if is_new else [])
    return {
        "kind": "club",
        "title": _text(db, log, "club/name"),
        "needs_name": is_new,
        "members": [
            {"id": each, "name": roster.name(each)} for each in people if roster.name(each)
        ],
    }


def take_over(db: Database, code: str, device: str, member: str, name: str) -> str:
    """Uses a code, as a club's `member` or else under a new `name`. Returns the app's address."""
    grant, account = _grant_for(db, code, device), account_of(db, device)
    kind, _, log_id = logs.name_of(db, grant.log).partition(":")
    if not grant.used_by:  # otherwise the first answer was lost
        grants.note_use(db, "takeover", grant.token, device)
        if kind == "desk":
            make_owner(db, grant.log, account)
        elif kind != "club":
            squads.make_owner(db, grant.log, device)
        else:
            logs.append(db, grant.log, _appointment(db, log_id, device, member, name))
            club_index.end_founding(db, log_id)
            logs.let_in(db, grant.log, account)
    return _ADDRESSES[kind] + log_id


def _appointment(db: Database, club: str, device: str, member: str, name: str) -> Changes:
    roster = club_index.read_roster(db, club_index.club_log(db, club))
    mine = club_index.membership(db, club, device)
    entry: Changes = {}
    if mine and mine.is_present:
        member = mine.person
    elif member not in roster.present():
        member = changes.new_member_id(secrets.randbelow)
        entry = changes.add_member(roster, member, tidy_text(name, "name", LONGEST_NAME))
    entry |= {"phone/" + author_of(each): member for each in linked_devices(db, device)}
    return entry | changes.appoint(roster, member, True)
