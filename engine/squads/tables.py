"""A club match by tables: each plays an ordinary match, which the score pad's rules add up."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.pad.changes import hand as pad_entry
from engine.pad.sheet import score_entry
from engine.records.progress import begin
from engine.tournament.event import event_score, leading_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.progress import Progress
    from engine.squads.hands import Hand
    from engine.squads.types import Tap, Terms


def _after(progress: Progress, tap: Tap) -> Progress:
    entry = pad_entry(progress.match.rules, tap["won"], tap.get("points"), tap.get("bonus"))
    return score_entry(progress, entry)[0]


def _play(start: Progress, hands: list[Hand]) -> Progress:
    progress = start
    for hand in hands:
        if progress.match.winner is None and not hand.tap.get("decider"):
            try:
                progress = _after(progress, hand.tap)
            except RuleError:  # it shows as not counted, to be corrected
                continue
            hand.counts, hand.worth = True, int(hand.won is not None)
    return progress


class Tables:
    """Sets whether each hand `counts`. A hand won is worth 1 to its pair's share."""

    def __init__(self, tables: list[list[Hand]], terms: Terms) -> None:
        rules = rules_for(terms["rules"], terms["options"])
        self._start = begin({"rules": rules.id, "options": rules.options})
        self.summaries = [_play(self._start, hands).summary for hands in tables]
        winners = [summary["winner"] for summary in self.summaries]
        self.score = [winners.count(0), winners.count(1)]
        scores = [event_score(rules.id, summary) for summary in self.summaries]
        self.differential = sum([home - away for home, away in scores])
        self.winner: int | None = None
        self.needs_decider = False
        if None not in winners:
            self.winner = leading_side(self.score)
            if self.winner is None:
                self.winner = leading_side([self.differential, 0])
            for hand in tables[0]:
                if self.winner is None and hand.tap.get("decider"):
                    self.winner, hand.counts = hand.won, True
                    hand.worth = int(hand.won is not None)
            self.needs_decider = self.winner is None

    def check(self, tap: Tap) -> None:
        """Raises RuleError if no hand of this game could end that way."""
        _after(self._start, tap)
