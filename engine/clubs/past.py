"""A club's earlier nights as running totals, so that a page need read only the latest few."""

from __future__ import annotations

from engine.clubs.club import LATEST_NIGHTS
from engine.clubs.season import add_night

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.club import Club
    from engine.clubs.types import Dated, MemberId, Night, Past, Rivals

A_WIN = 100_000
"""A pair's record is one number, which a phone reads fastest: this for each win, and 1 a loss."""


def no_past(club: Club) -> Past:
    return {
        "basis": _basis(club),
        "recent": [],
        "played": {},
        "unplayed": {},
        "in_season": [],
        "totals": {},
        "came": {},
        "pairs": {},
    }


def no_rivals(club: Club) -> Rivals:
    return {"basis": _basis(club), "played": {}, "records": {}, "partners": {}, "beat": {}}


def _basis(club: Club) -> list[object]:
    return [dict(club.roster.merged_into), sorted(club.log.keys("dropped/"))]


def still_holds(past: Past | Rivals, club: Club, changed: list[str]) -> bool:
    """Whether the totals stand, now that the nights with these ids have changed."""
    is_counted = [each in past["played"] for each in changed]
    return past["basis"] == _basis(club) and not any(is_counted)


def restart_season(past: Past, club: Club) -> list[str] | None:
    """If a season has closed or reopened, empties the totals and returns the nights to add."""
    due = [each for each in past["played"] if each not in club.closed]
    if set(due) == set(past["in_season"]):
        return None
    past["in_season"], past["totals"] = [], {}
    return due


def add_to_season(past: Past, club: Club, night: Night) -> None:
    past["in_season"].append(night["notice"]["id"])
    add_night(past["totals"], night, club.roster.person)


def put_by(past: Past, club: Club, nights: list[Dated], today: str) -> list[Dated]:
    """Adds to the past those nights that are over and not among the latest. Returns the rest."""
    nights = sorted(nights, key=lambda pair: pair[0])
    played = [when for when, night in nights if night["teams"] and night["notice"]["date"] <= today]
    since = played[-LATEST_NIGHTS] if len(played) >= LATEST_NIGHTS else ""
    recent = []
    for when, night in nights:
        if when >= since or night["notice"]["date"] >= today:
            recent.append((when, night))
        elif night["teams"]:
            past["played"][night["notice"]["id"]] = when
            _add(past, club, night)
        else:
            past["unplayed"][night["notice"]["id"]] = when
    return recent


def _add(past: Past, club: Club, night: Night) -> None:
    if night["notice"]["id"] not in club.closed:
        add_to_season(past, club, night)
    lineups, _, records = _results(club, night)
    for person in {person for lineup in lineups for person in lineup}:
        past["came"][person] = past["came"].get(person, 0) + 1
    for lineup, record in zip(lineups, records):
        add_to_pair(past["pairs"], lineup, record)


def _results(club: Club, night: Night) -> tuple[list[list[MemberId]], list[list[int]], list[int]]:
    """Each team's people, the matches that have nobody in two seats, and each team's record."""
    lineups = [[club.roster.person(each) for each in team["members"]] for team in night["teams"]]
    people = [person for lineup in lineups for person in lineup]
    matches, records = night["matches"], [0] * len(lineups)
    if _has_repeats(people):
        matches = [
            pair for pair in matches if not _has_repeats(lineups[pair[0]] + lineups[pair[1]])
        ]
    for won, lost in matches:
        records[won] += A_WIN
        records[lost] += 1
    return lineups, matches, records


def _has_repeats(people: list[MemberId]) -> bool:
    return len(set(people)) < len(people)


def add_to_rivals(rivals: Rivals, club: Club, dated: Dated) -> None:
    when, night = dated
    rivals["played"][night["notice"]["id"]] = when
    lineups, matches, records = _results(club, night)
    for lineup, record in zip(lineups, records):
        for person in lineup if record else []:
            rivals["records"][person] = rivals["records"].get(person, 0) + record
            partners = rivals["partners"].setdefault(person, {})
            for other in lineup:
                if other != person:
                    partners[other] = partners.get(other, 0) + record
    for won, lost in matches:
        for person in lineups[won]:
            beaten = rivals["beat"].setdefault(person, {})
            for other in lineups[lost]:
                beaten[other] = beaten.get(other, 0) + 1


def add_to_pair(pairs: dict[str, int], side: list[MemberId], record: int) -> None:
    if len(side) == 2 and record:
        key = f"{side[0]} {side[1]}" if side[0] < side[1] else f"{side[1]} {side[0]}"
        pairs[key] = pairs.get(key, 0) + record
