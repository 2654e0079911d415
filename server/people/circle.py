"""Everyone whom an account has played or shares a club with, and the table to sit at again."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import cast

from engine.codes import tidy_code
from engine.games import rules_for
from engine.online.types import TableLine
from engine.people.types import Acquaintance, Candidates, LastTable, Person, SharedClub
from server.access.public_ids import account_known_as, public_id
from server.clubs.club_index import account_membership, club_log, read_roster
from server.limits import yield_to_tables
from server.people.choices import BLOCKED, REMOVED, about, chosen
from server.people.company import Company
from server.people.invitations import tables_for
from server.people.looks import as_noted, as_now
from server.people.rights import clubs_held_by, members_devices
from server.store.connection import Database, one
from server.sync import logs

_A_FOUR = 4


def acquaintances(db: Database, account: str | None, company: Company) -> dict[str, Acquaintance]:
    """Those whom an account has met and neither removed nor blocked, by their accounts.

    Each goes by the id that was met longest ago, which linking does not change.
    """
    people: dict[str, Acquaintance] = {}
    for person, last, looks, *record in company.tallies:
        yield_to_tables()
        other = account_known_as(db, person)
        if other is None or other == account:
            continue
        if other not in people:
            # Someone who has blocked this account stays as they were last seen.
            is_hidden, noted = about(db, other, BLOCKED, account), json.loads(looks)
            shown = as_noted(person, noted) if is_hidden else as_now(db, person, noted)
            people[other] = _with_no_record(shown, last)
        known = people[other]
        sums = [a + b for a, b in zip(known["together"] + known["against"], record)]
        known["person"], known["together"], known["against"] = person, sums[:2], sums[2:]
    for other, mate in _mates_of(db, account) if account else ():
        people.setdefault(other, mate).setdefault("club", mate["club"])
    for person in chosen(db, account, BLOCKED):
        people.pop(account_known_as(db, person) or "", None)
    for person, until in chosen(db, account, REMOVED).items():
        other = account_known_as(db, person) or ""
        if other in people and str(until) >= people[other]["last"]:
            del people[other]
    return people


def _with_no_record(person: Person, last: str) -> Acquaintance:
    return cast(Acquaintance, {**person, "last": last, "together": [0, 0], "against": [0, 0]})


def _mates_of(db: Database, account: str) -> Iterator[tuple[str, Acquaintance]]:
    """The others in each of an account's clubs, by name, with their accounts."""
    for club, me in clubs_held_by(db, account).items():
        title = str(logs.read_log(db, club_log(db, club), ["club/name"]).value("club/name", ""))
        mates = sorted(club_mates(db, club).items(), key=lambda each: each[1]["name"].casefold())
        for member, person in mates:
            other = account_known_as(db, person["person"])
            if other and other != account and member != me:
                shared: SharedClub = {"id": club, "name": title, "member": member}
                yield other, {**_with_no_record(person, ""), "club": shared}


def blocked_people(db: Database, account: str | None) -> list[Person]:
    """Those whom an account has blocked, each once, as they looked then."""
    found: dict[str, Person] = {}
    for person, looks in chosen(db, account, BLOCKED).items():
        found.setdefault(account_known_as(db, person) or person, as_noted(person, looks))
    found.pop(account or "", None)
    return list(found.values())


def last_table(
    db: Database, account: str, company: Company, people: dict[str, Acquaintance]
) -> LastTable | None:
    """The latest table of four people who are all still listed, or else the latest of any size."""
    tables = list(_recent_tables(db, company, people))
    fours = [each for each in tables if len(each[2]) == _A_FOUR - 1]
    if not tables:
        return None
    match_id, seat, others = (fours or tables)[0]
    sql = """SELECT json_extract(coalesce(record, (SELECT head FROM matches WHERE id = ?2)),
        '$.rules', '$.options', '$.table_code') FROM history WHERE account = ?1 AND id = ?2"""
    game, options, code = json.loads(one(db, sql, account, match_id)[0])
    sql = "SELECT json_extract(state, '$.terms.timer'), club FROM tables WHERE code = ?"
    timer, club = one(db, sql, tidy_code(str(code))) or (0, None)
    member = account_membership(db, club, account) if club else None
    rules = rules_for(game, options)
    opened = next(tables_for(db, account, {account, *others.values()}), None)
    return {
        "rules": rules.id,
        "options": rules.options,
        "seat": seat,
        "seats": [
            as_noted(people[others[at]]["person"], people[others[at]]) if at in others else None
            for at in range(rules.seat_count)
        ],
        "timer": timer,
        "club": club if member and member.is_present else None,
        "table": opened["code"] if opened else None,
    }


def _recent_tables(
    db: Database, company: Company, people: dict[str, Acquaintance]
) -> Iterator[tuple[str, int, dict[int, str]]]:
    """Matches in History, the latest first: each one's id, my seat, and the others' accounts."""
    accounts = {each: account_known_as(db, each) for each in {row[3] for row in company.recent}}
    for (match_id, seat), sittings in groupby(company.recent, lambda row: row[:2]):
        others = {at: accounts[other] or "" for _, _, at, other in sittings}
        if len(people.keys() & others.values()) == len(others):
            yield match_id, seat, others


def club_mates(db: Database, club: str) -> dict[str, Person]:
    """A club's members who have phones, by their ids there and under their names there."""
    roster, found = read_roster(db, club_log(db, club)), {}
    for member, device in members_devices(db, club).items():
        yield_to_tables()
        person = found[member] = as_now(db, public_id(db, device), None)
        person["name"] = roster.name(member)
    return found


def candidates(
    db: Database, account: str | None, line: TableLine, played: list[Acquaintance]
) -> Candidates:
    """Whom an account could invite to a lobby: its club's members, or else all whom it has met."""
    club = line["club"]
    member = account_membership(db, club, account) if club and account else None
    people: list[Person] = [as_noted(each["person"], each) for each in played]
    if club and member and member.is_present:
        people = sorted(club_mates(db, club).values(), key=lambda each: each["name"].casefold())
    seated = [account_known_as(db, each.get("person", "")) for each in line["players"] if each]
    invited = [account_known_as(db, each["person"]) for each in line["guests"]]
    hidden = [account, *(account_known_as(db, each) for each in chosen(db, account, BLOCKED))]
    return {
        "people": [
            {
                **each,
                "state": "seated" if other in seated else "invited" if other in invited else "",
            }
            for each in people
            if (other := account_known_as(db, each["person"])) not in hidden
        ],
        "free": line["players"].count(None) - len(invited),
    }
