"""The Swiss table."""

from __future__ import annotations

from engine.tournament.event import Ledger, is_pending, winner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json


def _mean_margin(matches: list[Json]) -> int:
    """Of the matches played to the end, to the nearest point."""
    scores = [match["score"] for match in matches if "score" in match and "forfeit" not in match]
    total = sum([abs(score[0] - score[1]) for score in scores])
    return (2 * total + len(scores)) // (2 * len(scores)) if scores else 0


def standings(event: Json, ledger: Ledger | None = None) -> list[Json]:
    """Best first. `decided_by` is the rule that put a team above the next one."""
    ledger = ledger or Ledger(event)
    size = len(event["teams"])
    wins, played, differential, points = [[0] * size for _ in range(4)]
    beaten: list[list[int]] = [[] for _ in range(size)]
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in matches if phase != "final" else ():
            winner, teams = winner_of(match), match["teams"]
            if winner is None:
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
    for place, team in enumerate(event.get("draw", [])):
        luck[team] = place
    luck = [-place for place in luck]
    rules = [
        ("wins", wins),
        ("differential", differential),
        ("head_to_head", head_to_head),
        ("points", points),
        ("draw", luck),
    ]
    order = list(range(size))
    for _, values in reversed(rules):
        order.sort(key=lambda team, values=values: -values[team])  # type: ignore[misc]
    rows = []
    for place, team in enumerate(order):
        decided_by = None
        for name, values in rules if place + 1 < size else ():
            if values[team] != values[order[place + 1]]:
                decided_by = name
                break
        totals = {"wins": wins[team], "differential": differential[team], "points": points[team]}
        rows.append(
            {
                "team": team,
                **totals,
                "played": played[team],
                "decided_by": decided_by,
                "removed": team in event["removed"],
            }
        )
    return rows


def placings(event: Json) -> list[int]:
    """Best first; the final alone decides the first two.

    A team that goes home once the final is paired keeps its place, unless it forfeits that final.
    """
    ledger = Ledger(event)
    final = _final(event, ledger) or {"teams": []}
    order = _contenders(event, ledger, final)
    top = sorted(final["teams"], key=lambda team: team != winner_of(final))
    order = [team for team in top if team in order] + [team for team in order if team not in top]
    return [team for team in order if team != final.get("forfeit") or team not in event["removed"]]


def has_wrong_finalists(event: Json) -> bool:
    """Whether a correction has changed the top two since the final was paired."""
    ledger = Ledger(event)
    final = _final(event, ledger)
    return bool(final and sorted(_contenders(event, ledger, final)[:2]) != sorted(final["teams"]))


def _final(event: Json, ledger: Ledger) -> Json | None:
    return event["rounds"][ledger.phases.index("final")][0] if "final" in ledger.phases else None


def _contenders(event: Json, ledger: Ledger, final: Json) -> list[int]:
    gone = [team for team in event["removed"] if team in final.get("left_before", [team])]
    return [row["team"] for row in standings(event, ledger) if row["team"] not in gone]


def champion(event: Json) -> int | None:
    """None until the night is decided."""
    rounds = event["rounds"]
    is_over = rounds and Ledger(event).next_phase() == "done"
    order = placings(event) if is_over and not any([is_pending(m) for m in rounds[-1]]) else []
    return order[0] if order else None
