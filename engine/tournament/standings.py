"""The standings, and the places that the table and the knockout give."""

from __future__ import annotations

from engine.tournament.about import playoff_of, system_of
from engine.tournament.event import KNOCKOUT_PHASES, is_pending, is_void
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.systems import round_robin
from engine.tournament.systems.knockout import Bracket, entrants, left_before, seeded
from engine.tournament.table import table_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import EventMatch, Results, Row


def bracket_of(event: Results, ledger: Ledger) -> Bracket | None:
    """The event's bracket. A playoff has none until its first round is paired."""
    is_drawn = ledger.knockout_rounds or system_of(event) == "knockout"
    return Bracket(event, ledger) if is_drawn else None


def standings(event: Results, ledger: Ledger | None = None) -> list[Row]:
    """The table, best first. A knockout's goes by how far each team has come."""
    ledger = ledger or Ledger(event)
    rows = table_rows(event, ledger)
    if system_of(event) != "knockout":
        return rows
    reach = Bracket(event, ledger).reach()
    for row in rows:
        row["decided_by"] = None
    return sorted(rows, key=lambda row: -reach[row["team"]])


def finished_teams(event: Results, ledger: Ledger) -> list[int]:
    """The teams that keep a place if they leave, having played all their counted matches."""
    system = system_of(event)
    if system == "knockout":
        return [team for each in event["rounds"] for match in each for team in match["teams"]]
    if system == "swiss" and ledger.phases.count("swiss") < event["rounds_planned"]:
        return []
    last: dict[int, EventMatch] = {}
    for matches, phase in zip(event["rounds"], ledger.phases):
        for match in matches if phase not in KNOCKOUT_PHASES else ():
            for team in match["teams"]:
                if match.get("stand_in") != team and (len(match["teams"]) == 2 or match.get("bye")):
                    last[team] = match
    most = max([ledger.counted[team] for team in ledger.active] or ledger.counted or [0])
    if system == "round-robin":
        most = round_robin.matches_due(event, ledger)
        last = {team: match for team, match in last.items() if not is_void(event, match)}
    finished = []
    for team, match in last.items():
        has_walked_out = match.get("forfeit") == team and not match.get("conceded")
        if ledger.counted[team] >= most and not (is_pending(match) or has_walked_out):
            finished.append(team)
    return finished


def _with_places(event: Results, ledger: Ledger) -> list[int]:
    """The teams that have a place, in the order of the standings."""
    gone = left_before(event, ledger)
    finished = finished_teams(event, ledger) if gone else []
    finished += [team for each in ledger.knockout_rounds[:1] for m in each for team in m["teams"]]
    out = [team for team in gone if team not in finished] + event["disqualified"]
    return [row["team"] for row in standings(event, ledger) if row["team"] not in out]


def places(event: Results) -> list[tuple[int, int]]:
    """Each place and its team, best first. The losers of one round of a knockout share theirs.

    A team that withdraws after its last counted match keeps its place, below those who play on.
    One that leaves sooner, or is disqualified, has none, and those below it move up.
    """
    ledger = Ledger(event)
    bracket, final = bracket_of(event, ledger), final_of(event, ledger)
    reach = bracket.reach() if bracket else [-1] * len(event["teams"])
    order = sorted(_with_places(event, ledger), key=lambda team: -reach[team])
    if (final and is_void(event, final)) or (bracket is None and playoff_of(event)):
        top = [team for team in order if team in ledger.active][:2]  # above those who left
        out = top or (final["teams"] if final else [])
        order = top + [team for team in order if team not in out]
        reach = [-1 if team in top else level for team, level in enumerate(reach)]
    found: list[tuple[int, int]] = []
    for index, team in enumerate(order):
        is_level = index > 1 and 0 <= reach[team] == reach[order[index - 1]]
        found.append((found[-1][0] if is_level else index + 1, team))
    return found


def placings(event: Results) -> list[int]:
    """The teams that have a place, best first."""
    return [team for _, team in places(event)]


def champion(event: Results) -> int | None:
    """The team that won the night, or None until it is decided."""
    order = placings(event) if is_over(event) else []
    return order[0] if order else None


def has_wrong_finalists(event: Results) -> bool:
    """Whether a correction has changed who belongs in a knockout match that is already paired."""
    ledger = Ledger(event)
    if not ledger.knockout_rounds:
        return False
    first = ledger.knockout_rounds[0]
    is_chosen = event.get("overridden") == event["rounds"].index(first)
    if system_of(event) != "knockout" and not is_chosen:
        due = [sorted(pair) for pair in seeded(entrants(event, ledger))]
        if any([sorted(match["teams"]) not in due for match in first]):
            return True
    return Bracket(event, ledger).is_inconsistent


def final_of(event: Results, ledger: Ledger) -> EventMatch | None:
    matches = event["rounds"][ledger.phases.index("final")] if "final" in ledger.phases else []
    return matches[0] if matches else None


def ranked(event: Results) -> list[tuple[int | None, Row]]:
    """The standings with each team's place, by the knockout once it is over. Some have none."""
    ledger = Ledger(event)
    rows = standings(event, ledger)
    placed = places(event) if is_over(event) else list(enumerate(_with_places(event, ledger), 1))
    by_team, order = {row["team"]: row for row in rows}, [team for _, team in placed]
    others = [(None, row) for row in rows if row["team"] not in order and row["played"]]
    return [*[(place, by_team[team]) for place, team in placed], *others]
