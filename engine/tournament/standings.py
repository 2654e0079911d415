"""The Swiss table, and the places that it and the final give."""

from __future__ import annotations

from engine.tournament.event import Ledger, is_over, is_pending, is_void, winner_in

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


def counted_results(event: Results, ledger: Ledger) -> list[tuple[EventMatch, int, bool, int]]:
    """What the table adds up: each match and side that counts, whether it won, and by how much."""
    found = []
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in matches if phase != "final" else ():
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


def standings(event: Results, ledger: Ledger | None = None) -> list[Row]:
    """The table, best first. `decided_by` is the rule that put a team above the next one."""
    size = len(event["teams"])
    wins, played, differential, points = [[0] * size for _ in range(4)]
    beaten: list[list[int]] = [[] for _ in range(size)]
    for match, side, has_won, margin in counted_results(event, ledger or Ledger(event)):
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


def finished_teams(event: Results, ledger: Ledger) -> list[int]:
    """The teams that have played all their counted matches, and so keep a place if they leave."""
    if ledger.phases.count("swiss") < event["rounds_planned"]:
        return []
    last: dict[int, EventMatch] = {}
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in matches if phase != "final" else ():
            for team in match["teams"]:
                if match.get("stand_in") != team and (len(match["teams"]) == 2 or match.get("bye")):
                    last[team] = match
    most = max([ledger.counted[team] for team in ledger.active] or ledger.counted or [0])
    finished = []
    for team, match in last.items():
        has_walked_out = match.get("forfeit") == team and not match.get("conceded")
        if ledger.counted[team] >= most and not (is_pending(match) or has_walked_out):
            finished.append(team)
    return finished


def _with_places(event: Results, ledger: Ledger, final: EventMatch) -> list[int]:
    """The teams that have a place, in the order of the table."""
    gone = _left_before(event, final)
    finished = finished_teams(event, ledger) + final["teams"] if gone else []
    out = [team for team in gone if team not in finished] + event["disqualified"]
    return [row["team"] for row in standings(event, ledger) if row["team"] not in out]


def placings(event: Results) -> list[int]:
    """The teams that have a place, best first. The final alone decides the first two.

    A team that withdraws after its last counted match keeps its place, below the finalists.
    One that leaves sooner, or is disqualified, has none, and those below it move up.
    """
    ledger = Ledger(event)
    final = final_of(event, ledger) or {"teams": []}
    order, winner = _with_places(event, ledger, final), winner_in(event, final)
    top = sorted(final["teams"], key=lambda team: team != winner)
    if not top or is_void(event, final):  # those who stayed rank above those who did not
        top = [team for team in order if team in ledger.active][:2]
        order = order if top else [team for team in order if team not in final["teams"]]
    return [team for team in top if team in order] + [team for team in order if team not in top]


def champion(event: Results) -> int | None:
    """The team that won the night, or None until it is decided."""
    order = placings(event) if is_over(event) else []
    return order[0] if order else None


def has_wrong_finalists(event: Results) -> bool:
    """Whether a correction has changed the top two since the final was paired."""
    ledger = Ledger(event)
    final = final_of(event, ledger)
    if final is None:
        return False
    gone = _left_before(event, final)
    order = [row["team"] for row in standings(event, ledger) if row["team"] not in gone]
    return sorted(order[:2]) != sorted(final["teams"])


def final_of(event: Results, ledger: Ledger) -> EventMatch | None:
    return event["rounds"][ledger.phases.index("final")][0] if "final" in ledger.phases else None


def _left_before(event: Results, final: EventMatch) -> list[int]:
    """The teams that were removed before the final was paired, or all removed if it was not."""
    return [team for team in event["removed"] if team in final.get("left_before", [team])]


def ranked(event: Results) -> list[tuple[int | None, Row]]:
    """The standings with each team's place, by the final once it is played. Some have no place."""
    ledger = Ledger(event)
    rows = standings(event, ledger)
    final = final_of(event, ledger) or {"teams": []}
    order = placings(event) if is_over(event) else _with_places(event, ledger, final)
    by_team = {row["team"]: row for row in rows}
    placed = [(place, by_team[team]) for place, team in enumerate(order, 1)]
    return [*placed, *[(None, row) for row in rows if row["team"] not in order and row["played"]]]
