"""The table: wins, differential and the tie-breaks."""

from __future__ import annotations

from engine.tournament.about import system_of
from engine.tournament.event import KNOCKOUT_PHASES, is_void, winner_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.event import Tally
    from engine.tournament.types import EventMatch, Results, Row, TieBreak


def _mean_margin(matches: list[EventMatch]) -> int:
    """The winners' mean lead in the matches played to the end, to the nearest point.

    A six love given with fewer hands counts against it, but it is never below 0.
    """
    played = [match for match in matches if "score" in match and "forfeit" not in match]
    total = 0
    for match in played:
        lead = abs(match["score"][0] - match["score"][1])
        total += -lead if "winner" in match else lead
    return max(0, (2 * total + len(played)) // (2 * len(played))) if played else 0


def counted_results(event: Results, tally: Tally) -> list[tuple[EventMatch, int, bool, int]]:
    """What the table adds up: each match and side that counts, whether it won, and by how much."""
    found = []
    for matches, phase in zip(event["rounds"], tally.phases):
        if phase in KNOCKOUT_PHASES:  # a playoff leaves the table alone, and a bye in it is no win
            counts = system_of(event) == "knockout"
            matches = [match for match in matches if counts and len(match["teams"]) == 2]
        for match in matches:
            winner, teams, margin = winner_in(event, match), match["teams"], 0
            if winner is not None:
                score, first = match.get("score", (0, 0)), teams.index(winner)
                margin = score[first] - score[1 - first]
                if "forfeit" in match or len(teams) == 1:
                    margin = max(margin, _mean_margin(matches))
            for side in range(len(teams)) if winner is not None or "forfeit" in match else ():
                if match.get("stand_in") != teams[side]:
                    has_won = teams[side] == winner
                    found.append((match, side, has_won, margin if has_won else -margin))
    return found


def table_rows(event: Results, tally: Tally) -> list[Row]:
    """The table, best first. `decided_by` is the rule that put a team above the next one."""
    size = len(event["teams"])
    wins, played, differential, points = [[0] * size for _ in range(4)]
    beaten: list[list[int]] = [[] for _ in range(size)]
    for match, side, has_won, margin in counted_results(event, tally):
        team = match["teams"][side]
        played[team] += 1
        differential[team] += margin
        if "score" in match and not is_void(event, match):
            points[team] += match["score"][side]
        if has_won:
            wins[team] += 1
            beaten[team].append(match["teams"][side - 1])

    level: dict[str, list[int]] = {}
    for team in range(size):
        level.setdefault(f"{wins[team]} {differential[team]}", []).append(team)
    head_to_head, luck = [0] * size, list(range(size, 2 * size))
    for teams in level.values():
        if len(teams) == 2:
            head_to_head[teams[0]] = beaten[teams[0]].count(teams[1])
            head_to_head[teams[1]] = beaten[teams[1]].count(teams[0])
    for place, team in enumerate(event["draw"]):
        luck[team] = place
    luck = [-place for place in luck]
    rules: list[tuple[TieBreak, list[int]]] = [
        ("wins", wins),
        ("differential", differential),
        ("head_to_head", head_to_head),
        ("points", points),
        ("draw", luck),
    ]
    order = list(range(size))
    for _, values in reversed(rules):
        order.sort(key=lambda team, values=values: -values[team])  # type: ignore[misc]
    rows: list[Row] = []
    for place, team in enumerate(order):
        decided_by = None
        for name, values in rules if place + 1 < size else ():
            if values[team] != values[order[place + 1]]:
                decided_by = name
                break
        rows.append(
            {
                "team": team,
                "wins": wins[team],
                "differential": differential[team],
                "points": points[team],
                "played": played[team],
                "decided_by": decided_by,
                "removed": team in event["removed"],
            }
        )
    return rows
