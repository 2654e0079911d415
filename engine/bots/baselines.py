"""Yardsticks for `knock duel`. They never call a redeal, and are always willing to open."""

from __future__ import annotations

from engine.bots.base import Bot, seat_of
from engine.bots.knowledge import Deals, plays_of, unplayed_in
from engine.bots.playouts import Playouts
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.hand import Hand
from engine.play.outcome import Outcome, Standing
from engine.play.tiles import CARRYING, pips_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.play.actions import Action
    from engine.play.types import View
    from engine.types import Below

PLAYOUTS = 1000


class Random(Bot):
    def calls_redeal(self, view: View) -> bool:
        return False

    def wants_to_open(self, view: View) -> bool:
        return True

    def worth(self, view: View, action: Action, below: Below) -> int:
        return 0


class Heavy(Random):
    def worth(self, view: View, action: Action, below: Below) -> int:
        return action.touching + action.leaving


class Search(Random):
    """Random playouts over deals that agree with the passes, scored by the game's own points."""

    def choose_play(self, view: View, below: Below) -> Generator[None, None, str]:
        legal = view["legal"]
        leads = _classic_leads if rules_of(view).is_classic else _leads_in_any_game
        totals = [0] * len(legal)
        for sampled in leads(view, PLAYOUTS // len(legal), below):
            totals = [total + lead for total, lead in zip(totals, sampled)]
            yield None
        return legal[totals.index(max(totals))]


def _classic_leads(view: View, samples: int, below: Below) -> Iterator[list[int]]:
    deals, playout = Deals(view), _Playout(view, below)
    actions = [read_action(text) for text in view["legal"]]
    for _ in range(samples):
        held = deals.sample(below)
        yield [playout.lead_after(action, list(held)) for action in actions]


def _leads_in_any_game(view: View, samples: int, below: Below) -> Iterator[list[int]]:
    playouts = Playouts(view, seat_of(view))
    for _ in range(samples):
        match = playouts.sample(below)
        yield [playouts.lead_after(match, text, below) for text in view["legal"]]


class _Playout:
    def __init__(self, view: View, below: Below) -> None:
        self._rules = rules_of(view)
        self._ends, self._unplayed, self._below = view["ends"], unplayed_in(view), below
        self._opener = view["moves"][0][0] if view["moves"] else None
        self._level = Standing([0] * self._rules.side_count, [])
        self._plays: dict[tuple[int, int, int], list[tuple[int, int, int]]] = {}
        self._pips: dict[int, int] = {}

    def lead_after(self, action: Action, held: list[int]) -> int:
        """The mover's side's points, less the best other side's, when all then play at random."""
        seat, tile, left, right = action.seat, action.tile, action.leaving, action.touching
        before = self._ends
        if action.end:
            right = before[1 if action.end == "L" else 0]
        unplayed, plays, passes = self._unplayed, self._plays, []
        while True:
            held[seat] ^= 1 << tile
            unplayed ^= 1 << tile
            fits = CARRYING[left] | CARRYING[right]
            if not held[seat] or not unplayed & fits:
                break
            latest, seat = seat, (seat + 1) % 4
            while not held[seat] & fits:
                passes.append((seat, latest))
                seat = (seat + 1) % 4
            key = (held[seat] & fits, left, right)
            options = plays.get(key) or plays.setdefault(key, plays_of(*key))
            before = [left, right]
            tile, left, right = options[self._below(len(options)) if len(options) > 1 else 0]
        rules, bonus = self._rules, None
        if not held[seat]:
            bonus = rules.bonus(Hand((), unplayed | 1 << tile, tuple(before)), tile)
        known = self._pips
        pips = [known[g] if g in known else known.setdefault(g, pips_in(g)) for g in held]
        paid = bonus if bonus and bonus in rules.bonuses() else None
        opener = action.seat if self._opener is None else self._opener
        outcome = Outcome("blocked" if held[seat] else "out", seat, opener, pips, passes, paid)
        score = rules.with_passes(rules.settle(self._level, outcome).standing.score, passes)
        ours = score.pop(rules.sides[action.seat])
        return ours - max(score)
