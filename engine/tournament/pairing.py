"""Who plays whom next."""

from __future__ import annotations

from engine.play.tiles import shuffled
from engine.tournament.event import Ledger, is_pending
from engine.tournament.lookahead import Lookahead
from engine.tournament.matching import REMATCH, Matcher
from engine.tournament.standings import standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.matching import Pairs
    from engine.types import Below, Json


def next_round(event: Json, below: Below) -> tuple[str, list[Json]]:
    """The phase and its matches. While a round is being played, those still without a result."""
    ledger = Ledger(event)
    for matches, phase in zip(event["rounds"], ledger.phases):
        pending = [{"teams": match["teams"]} for match in matches if is_pending(match)]
        if pending:
            return phase, pending
    phase = ledger.next_phase()
    rows = [row for row in standings(event, ledger) if not row["removed"]]
    order, wins = [row["team"] for row in rows], {row["team"]: row["wins"] for row in rows}
    if phase == "done":
        return phase, []
    if phase == "final":
        return phase, [{"teams": order[:2]}]
    if phase == "catch-up":
        matches = _catch_up(ledger, order, wins)
    elif not event["rounds"]:
        drawn = shuffled(order, below)
        matches = [{"teams": drawn[first : first + 2]} for first in range(0, len(drawn), 2)]
    else:
        matches = _swiss(
            ledger, order, wins, event["rounds_planned"] - ledger.phases.count("swiss") - 1
        )
    for match in matches:
        teams = match["teams"]
        if len(teams) == 1 and event.get("byes"):
            match["bye"] = True
        elif teams[-1] in ledger.met[teams[0]]:
            match["rematch"] = True
    return phase, matches


def _swiss(ledger: Ledger, order: list[int], wins: dict[int, int], later: int) -> list[Json]:
    resting = []
    if len(order) % 2:
        resting = [min(reversed(order), key=lambda team: ledger.sat_out[team])]
    field = [team for team in order if team not in resting] + resting
    place = {team: index for index, team in enumerate(field)}
    met = [[place[other] for other in ledger.met[team] if other in place] for team in field]
    size, playing = len(field), len(field) - len(resting)
    lookahead = Lookahead(size)
    sat_out = [ledger.sat_out[team] + (1 if team in resting else 0) for team in field]

    def forced_later(pairs: Pairs) -> int:
        fresh = [
            (1 << size) - 1 - (1 << team) - sum({1 << other for other in met[team]})
            for team in range(size)
        ]
        for a, b in pairs:
            fresh[a] &= ~(1 << b)
            fresh[b] &= ~(1 << a)
        # A rematch later is a shade better than one now, and in an odd field it may never come.
        weight = REMATCH // 20 if resting else REMATCH - REMATCH // 100
        return weight * lookahead.forced(fresh, sat_out, later)

    # While every team has half the field still to meet, a round without rematches always exists.
    can_bind = later and max([len(others) for others in met]) + later + 1 > playing // 2
    matcher = Matcher(
        [wins[team] for team in field[:playing]], met, forced_later if can_bind else None
    )
    pairs = [{"teams": sorted([field[a], field[b]])} for a, b in matcher.best()]
    return pairs + [{"teams": [team]} for team in resting]


def _catch_up(ledger: Ledger, order: list[int], wins: dict[int, int]) -> list[Json]:
    """In order: everyone plays, the fewest rematches, the fewest stand-ins, the closest matches."""
    is_owed = ledger.owed()
    owed = [team for team in order if team in is_owed]
    stand_ins = [team for team in reversed(order) if team not in is_owed]
    best: Json = {"cost": 10**15, "matches": [], "work": 5000}

    def extend(waiting: list[int], free: list[int], matches: list[Json], cost: int) -> None:
        best["work"] -= 1
        if cost >= best["cost"] or (best["work"] <= 0 and best["matches"]):
            return
        if not waiting:
            best.update({"cost": cost, "matches": matches})
            return
        team, others = waiting[0], waiting[1:]
        options = [((wins[team] - wins[other]) ** 2, other) for other in others]
        options += [(10**4 + 50 * stand_ins.index(other), other) for other in free]
        priced = [
            (price + (REMATCH if other in ledger.met[team] else 0), other)
            for price, other in options
        ]
        for price, other in sorted(priced)[: len(waiting) + 2]:
            match: Json = {"teams": [team, other], **({"stand_in": other} if other in free else {})}
            rest = [[each for each in group if each != other] for group in (others, free)]
            extend(rest[0], rest[1], [*matches, match], cost + price)
        if not options:  # it waits for another catch-up round
            extend(others, free, matches, cost + 100 * REMATCH)

    extend(owed, stand_ins, [], 0)
    return best["matches"]
