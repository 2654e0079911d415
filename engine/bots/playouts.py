"""The search bot's playouts in games with a stock, a cross, or fewer than four seats."""

from __future__ import annotations

from engine.games import rules_of
from engine.play.actions import action_of, read_action
from engine.play.deal import Stock
from engine.play.match import MatchAt, step
from engine.play.outcome import Standing
from engine.play.talk import Talk
from engine.play.tiles import shuffled
from engine.play.view import legal_actions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.match import Match
    from engine.play.types import View
    from engine.types import Below


class Playouts:
    def __init__(self, view: View, seat: int) -> None:
        rules = self._rules = rules_of(view)
        tiles = rules.tiles
        self._view, self._seat = view, seat
        # Every seat holds every tile here, so that this follows the layout alone.
        everything = [tiles.full] * rules.seat_count
        table = rules.layout(everything, tiles.full, (), -1, (), Stock(tiles, 0, [], 0))
        for move in view["moves"]:
            if move[1] >= 0:
                table = table.play(read_action(action_of(move)))
        self._table = table
        self._mine = tiles.group_of(view["tiles"])
        self._unseen = tiles.names_in(table.unplayed ^ self._mine)

    def sample(self, below: Below) -> Match:
        """The match with the unseen tiles shared out, against nobody's passes if that is easy."""
        rules, view, held = self._rules, self._view, [0] * self._rules.seat_count
        held[self._seat] = self._mine
        names, lacking = shuffled(self._unseen, below), view["passed_on"]
        for seat in sorted(range(len(held)), key=lambda seat: -len(lacking[seat])):
            if seat != self._seat:
                names.sort(
                    key=lambda name: int(name[0]) in lacking[seat] or int(name[2]) in lacking[seat]
                )
                held[seat] = rules.tiles.group_of(names[: view["counts"][seat]])
                names = shuffled(names[view["counts"][seat] :], below)
        openers, hand = [self._seat], self.hand_with(held, names if rules.draws else None)
        return MatchAt(
            rules, Standing([0] * rules.side_count, openers), hand, Talk([], openers, [])
        )

    def hand_with(self, held: list[int], boneyard: list[str] | None = None) -> Hand:
        """The hand as it stands, if the seats hold these tiles. Any others are the stock."""
        table, tiles, boneyard = self._table, self._rules.tiles, boneyard or []
        stock = Stock(tiles, table.unplayed ^ sum(held), boneyard, len(boneyard))
        turn, moves = self._seat if table.ends else -1, tuple(self._view["moves"])
        return self._rules.layout(held, table.unplayed, table.ends, turn, moves, stock)

    def lead_after(self, match: Match, action: str, below: Below) -> int:
        """The mover's side's points against the best other side's, when all then play at random."""
        match = step(match, action)[0]
        while match.hand and not match.result:
            actions = legal_actions(match, match.hand.turn)
            match = step(match, actions[below(len(actions))])[0]
        score = [-points if self._rules.low_wins else points for points in match.standing.score]
        return score.pop(self._rules.sides[self._seat]) - max(score)
