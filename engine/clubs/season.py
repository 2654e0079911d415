"""The season table. It goes by player, since teams are drawn afresh each night."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.clubs.types import MemberId, Night, Scale, SeasonRow

USUAL_SCALE: Scale = {"night": 1, "win": 2, "second": 2, "title": 5}
MOST_POINTS = 100


def season_table(
    nights: list[Night],
    scale: Scale,
    person_of: Callable[[MemberId], MemberId],
    name_of: Callable[[MemberId], str],
) -> list[SeasonRow]:
    """Ranks everyone by points, then wins, differential and titles. Those level share a place."""
    rows: dict[MemberId, SeasonRow] = {}
    for night in nights:
        # Someone who changed partners is in several line-ups, and still came once.
        teams_of: dict[MemberId, list[int]] = {}
        for index, team in enumerate(night["teams"]):
            for member in team["members"]:
                teams = teams_of.setdefault(person_of(member), [])
                if index not in teams:
                    teams.append(index)
        for person, teams in teams_of.items():
            if person not in rows:
                rows[person] = _empty_row(person, name_of(person))
            _add_night(rows[person], night, teams, scale)
    table = sorted(rows.values(), key=lambda row: (_merit(row), row["name"].lower(), row["member"]))
    for index, row in enumerate(table):
        is_level = index > 0 and _merit(row) == _merit(table[index - 1])
        row["place"] = table[index - 1]["place"] if is_level else index + 1
    return table


def _empty_row(person: MemberId, name: str) -> SeasonRow:
    return {
        "member": person,
        "name": name,
        "place": 0,
        "nights": 0,
        "wins": 0,
        "differential": 0,
        "titles": 0,
        "points": 0,
    }


def _add_night(row: SeasonRow, night: Night, teams: list[int], scale: Scale) -> None:
    row["nights"] += 1
    row["points"] += scale["night"]
    for index in teams:
        team = night["teams"][index]
        row["wins"] += team["wins"]
        row["differential"] += team["differential"]
        row["points"] += scale["win"] * team["wins"]
    finalists = night["finalists"]
    if finalists and finalists[0] in teams:
        row["titles"] += 1
        row["points"] += scale["title"]
    elif len(finalists) > 1 and finalists[1] in teams:
        row["points"] += scale["second"]


def _merit(row: SeasonRow) -> tuple[int, int, int, int]:
    return (-row["points"], -row["wins"], -row["differential"], -row["titles"])
