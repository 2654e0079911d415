"""Knockout: a seeded bracket, for a whole event or as the playoff after a table."""

from __future__ import annotations

from engine.tournament.about import playoff_of, system_of
from engine.tournament.event import is_pending, winner_in
from engine.tournament.table import table_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.event import Tally
    from engine.tournament.types import EventMatch, Phase, Results, Tie
    from engine.types import Below


def round_count(teams: int) -> int:
    return max(0, teams - 1).bit_length()


def seeded(teams: list[int]) -> list[list[int]]:
    """The first round for teams given best first: 1-8, 4-5, 2-7, 3-6. One alone has a bye."""
    seeds = [0]
    while len(seeds) < len(teams):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    pairs = [seeds[first : first + 2] for first in range(0, len(seeds), 2)]
    return [[teams[seed] for seed in pair if seed < len(teams)] for pair in pairs]


def left_before(event: Results, tally: Tally) -> list[int]:
    """The teams that were removed before the bracket was drawn, or all removed if it is not."""
    first = tally.knockout_rounds[0][0] if tally.knockout_rounds else {"teams": []}
    return [team for team in event["removed"] if team in first.get("left_before", [team])]


def entrants(event: Results, tally: Tally) -> list[int]:
    """The teams that belong in the bracket, best seed first."""
    if system_of(event) == "knockout":
        return tally.numbered
    listed = [team for each in tally.knockout_rounds for match in each for team in match["teams"]]
    gone = [team for team in left_before(event, tally) if team not in listed]
    order = [row["team"] for row in table_rows(event, tally) if row["team"] not in gone]
    return order[: playoff_of(event)]


def _first_round(event: Results, tally: Tally) -> list[list[int]]:
    """Who starts where: as a desk listed them, or by seed if a file's first round agrees."""
    first = tally.knockout_rounds[0] if tally.knockout_rounds else []
    pairs = [list(match["teams"]) for match in first]
    listed = [team for pair in pairs for team in pair]
    if not first or "left_before" not in first[0]:
        by_seed = seeded(entrants(event, tally))
        if all([any([set(pair) <= set(each) for each in by_seed]) for pair in pairs]):
            return by_seed
        pairs += [each for each in by_seed if len(each) == 1 and each[0] not in listed]
    elif system_of(event) == "knockout":  # latecomers play those who had a bye
        late = [team for team in sorted(tally.numbered) if team not in listed]
        for pair, team in zip([pair for pair in pairs[::-1] if len(pair) == 1], late):
            pair.append(team)
    return pairs + [[] for _ in range(2 ** round_count(len(pairs)) - len(pairs))]


class Bracket:
    """The ties of each round of a knockout, played or to come. The last round is the final."""

    def __init__(self, event: Results, tally: Tally) -> None:
        self._event = event
        pairs = _first_round(event, tally)
        self._slot = [-1] * len(event["teams"])
        for place, pair in enumerate(pairs):
            for side, team in enumerate(pair):
                self._slot[team] = 2 * place + side
        self._furthest = [-1] * len(event["teams"])
        played: dict[str, EventMatch] = {}
        for match in [match for each in tally.knockout_rounds for match in each]:
            if (level := self.level_of(match)) is not None:
                played[f"{level} {self._slot[match['teams'][0]] >> level + 1}"] = match
                for team in match["teams"]:
                    self._furthest[team] = max(self._furthest[team], level)
        sides: list[list[int | None]] = [[*pair, None, None][:2] for pair in pairs]
        self.rounds: list[list[Tie]] = []
        self.is_inconsistent = False
        """Whether a correction has left a match with a team that did not go through."""
        waits = [False] * len(sides)
        while sides:
            level = len(self.rounds)
            ties = [
                self._tie(level, teams, waits[place], played.get(f"{level} {place}"))
                for place, teams in enumerate(sides)
            ]
            self.rounds.append(ties)
            feeders = list(zip(ties[::2], ties[1::2]))
            sides = [[upper["winner"], lower["winner"]] for upper, lower in feeders]
            waits = [upper["is_open"] or lower["is_open"] for upper, lower in feeders]

    def level_of(self, match: EventMatch) -> int | None:
        """The round of the bracket, from 0, in which a match's two teams meet."""
        slots = [self._slot[team] for team in match["teams"]]
        return (slots[0] ^ slots[1]).bit_length() - 1 if min(slots) >= 0 and slots[1:] else None

    def _tie(
        self, level: int, teams: list[int | None], waits: bool, match: EventMatch | None
    ) -> Tie:
        present = [team for team in teams if team is not None]
        if match is not None:
            if not waits and sorted(present) != sorted(match["teams"]):
                self.is_inconsistent = True
            teams = [*sorted(match["teams"], key=lambda team: self._slot[team])]
            winner = winner_in(self._event, match)
            return {"teams": teams, "match": match, "is_open": is_pending(match), "winner": winner}
        staying = [team for team in present if self._furthest[team] > level] or [
            team for team in present if team not in self._event["removed"]
        ]
        is_open = waits or len(staying) == 2
        winner = staying[0] if staying and not is_open else None
        return {"teams": teams, "match": None, "is_open": is_open, "winner": winner}

    def next_level(self) -> int | None:
        """The first round of the bracket that has a tie still to be paired."""
        for level, ties in enumerate(self.rounds):
            if any([tie["is_open"] and tie["match"] is None for tie in ties]):
                return level
        return None

    def reach(self) -> list[int]:
        """How many rounds each team has come through, or -1. Those who are level share a place."""
        found = [-1] * len(self._slot)
        for level, ties in enumerate(self.rounds):
            for tie in ties:
                for team in [team for team in tie["teams"] if team is not None]:
                    found[team] = level + (1 if team == tie["winner"] else 0)
        return found


def phase_due(event: Results, tally: Tally) -> Phase | None:
    if not tally.knockout_rounds and system_of(event) != "knockout":
        size = min(playoff_of(event), max(2, len(tally.active)))
        return "knockout" if size > 2 else "final" if size else None
    bracket = Bracket(event, tally)
    level = bracket.next_level()
    return None if level is None else "knockout" if len(bracket.rounds[level]) > 1 else "final"


def pair(event: Results, tally: Tally, below: Below) -> list[EventMatch]:
    bracket = Bracket(event, tally)
    matches: list[EventMatch] = []
    for tie in [tie for tie in bracket.rounds[bracket.next_level() or 0] if tie["match"] is None]:
        if tie["is_open"]:
            matches.append({"teams": [team for team in tie["teams"] if team is not None]})
        elif tie["winner"] is not None:
            matches.append({"teams": [tie["winner"]], "bye": True})
    return matches
