"""The season table. It goes by player, since teams are drawn afresh each night."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.clubs.types import MemberId, Night, Scale, SeasonRow, Totals

USUAL_SCALE: Scale = {"night": 1, "win": 2, "second": 2, "title": 5}
MOST_POINTS = 100


def season_table(
    nights: list[Night],
    scale: Scale,
    person_of: Callable[[MemberId], MemberId],
    name_of: Callable[[MemberId], str],
    earlier: Totals | None = None,
) -> list[SeasonRow]:
    """Ranks everyone by points, then wins, differential and titles. Those level share a place."""
    totals = {person: list(own) for person, own in (earlier or {}).items()}
    for night in nights:
        add_night(totals, night, person_of)
    rows = [_row(person, name_of(person), own, scale) for person, own in totals.items()]
    table = sorted(rows, key=lambda row: (_merit(row), row["name"].lower(), row["member"]))
    for index, row in enumerate(table):
        is_level = index > 0 and _merit(row) == _merit(table[index - 1])
        row["place"] = table[index - 1]["place"] if is_level else index + 1
    return table


def add_night(totals: Totals, night: Night, person_of: Callable[[MemberId], MemberId]) -> None:
    # Someone who changed partners is in several line-ups, and still came once.
    teams_of: dict[MemberId, list[int]] = {}
    for index, team in enumerate(night["teams"]):
        for member in team["members"]:
            teams = teams_of.setdefault(person_of(member), [])
            if index not in teams:
                teams.append(index)
    champion, second = [*night["finalists"], -1, -1][:2]
    for person, teams in teams_of.items():
        own = totals.setdefault(person, [0, 0, 0, 0, 0])
        own[0] += 1
        for index in teams:
            own[1] += night["teams"][index]["wins"]
            own[2] += night["teams"][index]["differential"]
        if champion in teams:
            own[3] += 1
        elif second in teams:
            own[4] += 1


def _row(person: MemberId, name: str, own: list[int], scale: Scale) -> SeasonRow:
    nights, wins, differential, titles, seconds = own
    places = scale["title"] * titles + scale["second"] * seconds
    return {
        "member": person,
        "name": name,
        "place": 0,
        "nights": nights,
        "wins": wins,
        "differential": differential,
        "titles": titles,
        "points": scale["night"] * nights + scale["win"] * wins + places,
    }


def _merit(row: SeasonRow) -> tuple[int, int, int, int]:
    return (-row["points"], -row["wins"], -row["differential"], -row["titles"])
