"""The Swiss table."""

from __future__ import annotations

from engine.tournament.event import Ledger, is_over, winner_in

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def standings(event: Results, ledger: Ledger | None = None) -> list[Row]:
    """Best first. `decided_by` is the rule that put a team above the next one."""
    ledger = ledger or Ledger(event)
    size = len(event["teams"])
    wins, played, differential, points = [[0] * size for _ in range(4)]
    beaten: list[list[int]] = [[] for _ in range(size)]
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in matches if phase != "final" else ():
            winner, teams = winner_in(event, match), match["teams"]
            if winner is None:
                for team in teams if "forfeit" in match else ():
                    played[team] += 0 if match.get("stand_in") == team else 1
                continue
            score, first = match.get("score", (0, 0)), teams.index(winner)
            margin = score[first] - score[1 - first]
            if "forfeit" in match or len(teams) == 1:
                margin = max(margin, _mean_margin(matches))
            for index in range(len(teams)):
                team = teams[index]
                if match.get("stand_in") != team:
                    played[team] += 1
                    points[team] += score[index]
                    differential[team] += margin if team == winner else -margin
                    if team == winner:
                        wins[team] += 1
                        beaten[team].append(teams[index - 1])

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


def placings(event: Results) -> list[int]:
    """Best first; the final alone decides the first two.

    A team that goes home once the final is paired keeps its place, unless it forfeits that final.
    One that is disqualified has none, and those below it move up.
    """
    ledger = Ledger(event)
    final = final_of(event, ledger) or {"teams": []}
    order, winner = _contenders(event, ledger, final), winner_in(event, final)
    top = sorted(final["teams"], key=lambda team: team != winner)
    order = [team for team in top if team in order] + [team for team in order if team not in top]
    losers = [team for team in top if team != winner] if "forfeit" in final else []
    gone = [team for team in losers if team in event["removed"] and not final.get("conceded")]
    return [team for team in order if team not in gone + event["disqualified"]]


def champion(event: Results) -> int | None:
    """None until the night is decided."""
    order = placings(event) if is_over(event) else []
    return order[0] if order else None


def has_wrong_finalists(event: Results) -> bool:
    """Whether a correction has changed the top two since the final was paired."""
    ledger = Ledger(event)
    final = final_of(event, ledger)
    return bool(final and sorted(_contenders(event, ledger, final)[:2]) != sorted(final["teams"]))


def final_of(event: Results, ledger: Ledger) -> EventMatch | None:
    return event["rounds"][ledger.phases.index("final")][0] if "final" in ledger.phases else None


def _contenders(event: Results, ledger: Ledger, final: EventMatch) -> list[int]:
    gone = [team for team in event["removed"] if team in final.get("left_before", [team])]
    return [row["team"] for row in standings(event, ledger) if row["team"] not in gone]


def ranked(event: Results) -> list[tuple[int | None, Row]]:
    """The standings with each team's place, by the final once it is played. Some have no place."""
    rows = standings(event)
    order = [row["team"] for row in rows if not row["removed"]]
    order = placings(event) if is_over(event) else order
    by_team = {row["team"]: row for row in rows}
    placed = [(place, by_team[team]) for place, team in enumerate(order, 1)]
    return [*placed, *[(None, row) for row in rows if row["team"] not in order and row["played"]]]
