"""The weekly cup: a knockout of eight pairs, whose draw and other tables follow from the date."""

from __future__ import annotations

from engine.bots.self_play import play_match
from engine.career.attempts import CUP, ROUNDS
from engine.career.places import career_head
from engine.cast import CAST, TIERS
from engine.games import rules_for
from engine.games.start import new_match
from engine.records.sha256 import sha256
from engine.tournament.event import Tally, is_pending, latest_matches, winner_of
from engine.tournament.systems import knockout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Mapping

    from engine.career.types import Run
    from engine.records.types import CareerMark, Head, Player
    from engine.tournament.types import EventMatch, Results
    from engine.types import Below, T

US = 0
_PAIRS_FROM_EACH_TIER = (2, 2, 2, 1)
"""The grandmasters stay away: a phone would take minutes over their table."""


def _chance_from(seed: str) -> Below:
    """Draws that are the same for one seed everywhere."""
    state = {"pool": 0, "span": 1, "hashes": 0}

    def below(limit: int) -> int:
        if state["span"] < limit << 40:
            state["hashes"] += 1
            state["pool"], state["span"] = int(sha256(f"{seed}:{state['hashes']}"), 16), 1 << 256
        pick = int(state["pool"] % limit)
        state["pool"], state["span"] = state["pool"] // limit, state["span"] // limit
        return pick

    return below


def _shuffled(things: list[T], below: Below) -> list[T]:
    left = list(things)
    return [left.pop(below(len(left))) for _ in things]


def tables_prefix(week: str) -> str:
    return f"cup/{week}/"


class Cup:
    """A week's cup as far as it has been played. A week goes by the date of its Monday.

    `tables` has the scores of other tables by `key_of`, as `play` gave them.
    """

    def __init__(self, week: str, run: Run, tables: Mapping[str, object]) -> None:
        self.week, self.run = week, run
        self.rules = rules_for(run["game"], rules_for(run["game"]).shortened())
        below = _chance_from("cup:" + week)
        self.pairs = [["", run["partner"]]]
        for tier, count in zip(TIERS, _PAIRS_FROM_EACH_TIER):
            pairs = [[tier[n].id, tier[n + 1].id] for n in range(0, len(tier), 2)]
            self.pairs += [p for p in _shuffled(pairs, below) if run["partner"] not in p][:count]
        self._event: Results = {
            "system": "knockout",
            "teams": ["+".join(pair) for pair in self.pairs],
            "draw": _shuffled(list(range(len(self.pairs))), below),
            "rounds": [],
            "rounds_planned": len(ROUNDS),
            "removed": [],
            "disqualified": [],
        }
        tally = Tally(self._event)
        while not self._pending() and (phase := knockout.phase_due(self._event, tally)):
            matches = knockout.pair(self._event, tally, below)
            self._event["rounds"].append(matches)
            tally.add(phase, matches)
            for match in matches:
                self._enter_result(match, tables)
        self.bracket = knockout.Bracket(self._event, tally).rounds

    def round(self) -> str:
        return ROUNDS[len(self._event["rounds"]) - 1]

    def _pending(self) -> list[EventMatch]:
        return [match for match in latest_matches(self._event) if is_pending(match)]

    def _enter_result(self, match: EventMatch, tables: Mapping[str, object]) -> None:
        teams = match["teams"]
        if US not in teams:
            score = tables.get(self.key_of(match))
            if isinstance(score, list) and [type(each) for each in score] == [int, int]:
                match["score"] = score
        elif tie := self.run["ties"].get(self.round()):
            ours = teams.index(US)
            match["score"] = [tie[ours], tie[1 - ours]]
            match["winner"] = US if tie[2] else teams[1 - ours]

    def key_of(self, match: EventMatch) -> str:
        names = [self._event["teams"][team] for team in match["teams"]]
        return tables_prefix(self.week) + "/".join([self.rules.id, *names])

    def rivals(self) -> list[str] | None:
        """The pair that the player is to play now, if there is one."""
        ours = [match["teams"] for match in self._pending() if US in match["teams"]]
        return self.pairs[max(ours[0])] if ours else None

    def tables_due(self) -> list[EventMatch]:
        """The other tables of a round, which are played once the player's own is over."""
        return [] if self.rivals() else self._pending()

    def champions(self) -> int | None:
        is_over = self.round() == ROUNDS[-1] and not self._pending()
        return winner_of(latest_matches(self._event)[0]) if is_over else None

    def play(self, match: EventMatch) -> Generator[None, None, list[int]]:
        """Plays another table, tile by tile, and returns its score."""
        first, second = [self.pairs[team] for team in match["teams"]]
        seats, deals = [first[0], second[0], first[1], second[1]], _chance_from(self.key_of(match))
        start = new_match(self.rules.id, self.rules.options)
        return list((yield from play_match(start, seats, deals, deals)).standing.score)

    def head(self, person: Player, rivals: list[str]) -> Head:
        mark: CareerMark = {"place": CUP, "stage": self.round(), "week": self.week}
        pair = (CAST[rivals[0]], CAST[rivals[1]])
        return career_head(mark, self.rules, person, CAST[self.run["partner"]], pair)
