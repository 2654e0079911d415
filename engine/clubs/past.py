"""A club's earlier nights as running totals, so that a page need read only the latest few."""

from __future__ import annotations

from engine.clubs.club import LATEST_NIGHTS
from engine.clubs.season import add_night

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.club import Club
    from engine.clubs.types import Dated, MemberId, Night, Past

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


def _basis(club: Club) -> list[object]:
    return [dict(club.roster.merged_into), sorted(club.log.keys("dropped/"))]


def still_holds(past: Past, club: Club, changed: list[str]) -> bool:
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
    lineups = [[club.roster.person(each) for each in team["members"]] for team in night["teams"]]
    people = [person for lineup in lineups for person in lineup]
    came, records = set(people), [0] * len(lineups)
    for person in came:
        past["came"][person] = past["came"].get(person, 0) + 1
    has_repeats = len(came) < len(people)
    for won, lost in night["matches"]:
        seated = lineups[won] + lineups[lost]
        if not has_repeats or len(set(seated)) == len(seated):
            records[won] += A_WIN
            records[lost] += 1
    for lineup, record in zip(lineups, records):
        add_to_pair(past["pairs"], lineup, record)


def add_to_pair(pairs: dict[str, int], side: list[MemberId], record: int) -> None:
    if len(side) == 2 and record:
        key = f"{side[0]} {side[1]}" if side[0] < side[1] else f"{side[1]} {side[0]}"
        pairs[key] = pairs.get(key, 0) + record
