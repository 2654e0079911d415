"""Swiss: teams with like records meet, and those that sat out catch up at the end."""

from __future__ import annotations

from engine.play.tiles import shuffled
from engine.tournament.table import table_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.event import Tally
    from engine.tournament.matching import Pairs
    from engine.tournament.types import EventMatch, Phase, Results
    from engine.types import Below


def round_count(teams: int, planned: int, byes: bool) -> int:
    return planned + (1 if teams % 2 and planned % teams and not byes else 0)


def phase_due(event: Results, tally: Tally) -> Phase | None:
    if tally.phases.count("swiss") < event["rounds_planned"]:
        return "swiss"
    return "catch-up" if tally.owed() else None


def pair(event: Results, tally: Tally, below: Below) -> list[EventMatch]:
    rows = [row for row in table_rows(event, tally) if not row["removed"]]
    order, wins = [row["team"] for row in rows], {row["team"]: row["wins"] for row in rows}
    later = event["rounds_planned"] - tally.phases.count("swiss") - 1
    if later < 0:
        matches = _catch_up(tally, order, wins)
    elif not event["rounds"]:
        drawn = shuffled(order, below)
        matches = [{"teams": drawn[first : first + 2]} for first in range(0, len(drawn), 2)]
    else:
        matches = _swiss(tally, order, wins, later, not event.get("byes"))
    for match in matches:
        teams = match["teams"]
        if len(teams) == 1 and event.get("byes"):
            match["bye"] = True
        elif teams[-1] in tally.met[teams[0]]:
            match["rematch"] = True
    return matches


def _swiss(
    tally: Tally, order: list[int], wins: dict[int, int], later: int, catches_up: bool
) -> list[EventMatch]:
    from engine.tournament.lookahead import CERTAIN, Lookahead  # which the room never has to load
    from engine.tournament.matching import REMATCH, Matcher

    resting = []
    if len(order) % 2:
        resting = [min(reversed(order), key=lambda team: tally.sat_out[team])]
    field = [team for team in order if team not in resting] + resting
    place = {team: index for index, team in enumerate(field)}
    met = [[place[other] for other in tally.met[team] if other in place] for team in field]
    size, playing = len(field), len(field) - len(resting)
    sat_out = [tally.sat_out[team] + (1 if team in resting else 0) for team in field]
    catches_up = catches_up and (bool(resting) or min(sat_out) < max(sat_out))
    lookahead = Lookahead(size, catches_up)

    def forced_later(pairs: Pairs) -> int:
        fresh = [
            (1 << size) - 1 - (1 << team) - sum({1 << other for other in met[team]})
            for team in range(size)
        ]
        for a, b in pairs:
            fresh[a] &= ~(1 << b)
            fresh[b] &= ~(1 << a)
        # A rematch later is a shade better than one now, and one that may never come much better.
        certain, chance = lookahead.forced(fresh, sat_out, later)
        return certain * (REMATCH - REMATCH // 100) + chance * (REMATCH // 20) // CERTAIN

    # While every team has half the field still to meet, a round without rematches always exists.
    ahead = later + (1 if catches_up else 0)
    can_bind = ahead and max([len(others) for others in met]) + ahead + 1 > playing // 2
    matcher = Matcher(
        [wins[team] for team in field[:playing]], met, forced_later if can_bind else None
    )
    tables = [sorted([field[a], field[b]]) for a, b in matcher.best()]
    return [{"teams": teams} for teams in [*tables, resting] if teams]


def _catch_up(tally: Tally, order: list[int], wins: dict[int, int]) -> list[EventMatch]:
    """Pairs the owed teams: all play, with fewest rematches, then stand-ins, then closest wins."""
    from engine.tournament.matching import REMATCH

    is_owed = tally.owed()
    owed = [team for team in order if team in is_owed]
    stand_ins = [team for team in reversed(order) if team not in is_owed]
    best: list[EventMatch] = []
    least, work = 10**15, 5000

    def extend(waiting: list[int], free: list[int], matches: list[EventMatch], cost: int) -> None:
        nonlocal best, least, work
        work -= 1
        if cost >= least or (work <= 0 and best):
            return
        if not waiting:
            best, least = matches, cost
            return
        team, others = waiting[0], waiting[1:]
        options = [((wins[team] - wins[other]) ** 2, other) for other in others]
        options += [(10**4 + 50 * stand_ins.index(other), other) for other in free]
        priced = [
            (price + (REMATCH if other in tally.met[team] else 0), other)
            for price, other in options
        ]
        for price, other in sorted(priced)[: len(waiting) + 2]:
            match: EventMatch = {"teams": [team, other]}
            if other in free:
                match["stand_in"] = other
            rest = [[each for each in group if each != other] for group in (others, free)]
            extend(rest[0], rest[1], [*matches, match], cost + price)
        if not options:  # it waits for another catch-up round
            extend(others, free, matches, cost + 100 * REMATCH)

    extend(owed, stand_ins, [], 0)
    return best
