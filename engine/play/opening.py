"""Who opens a hand, and with what."""

from __future__ import annotations

from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.hand import Hand
    from engine.play.outcome import Outcome
    from engine.play.seating import Seating
    from engine.play.tiles import TileSet
    from engine.play.types import AfterTie, AfterWin, FirstTile, LaterTile

_FIRST_TILE_ERRORS = {"6-6": "six_six_opens", "0-0": "blank_opens", "highest": "highest_opens"}


def _by_fewest_pips(seating: Seating, side: int, outcome: Outcome) -> list[int]:
    """A side's seats, led by the one who went out or held fewer pips."""
    partner = seating.partner_of(side)
    if partner is None:
        return [side]
    if outcome.end == "out" and seating.sides[outcome.by] == side:
        return [side, partner] if outcome.by == side else [partner, side]
    return [side, partner] if outcome.pips[side] <= outcome.pips[partner] else [partner, side]


def ranking(tiles: TileSet) -> list[str]:
    """The claims to open, best first: the doubles, then by pips, then by the higher half."""

    def claim(name: str) -> int:
        high, low = int(name[0]), int(name[2])
        return -((1000 if high == low else 0) + 10 * (high + low) + high)

    return sorted(tiles.names, key=claim)


class Opening:
    """A game's rule for who opens, and with what.

    `first_tile` opens when nobody has earned the right to, and `later_tile` when someone has.
    """

    def __init__(
        self,
        first_tile: FirstTile,
        after_win: AfterWin,
        after_tie: AfterTie,
        later_tile: LaterTile = "any",
    ) -> None:
        self.first_tile = first_tile
        self.after_win = after_win
        self.after_tie = after_tie
        self.later_tile = later_tile

    def successors(self, seating: Seating, winner: int | None, outcome: Outcome) -> list[int]:
        """The seats that earn the right to open, by a hand which that side won."""
        rule = self.after_tie if winner is None else self.after_win
        if rule == "next_seat":
            return [(outcome.opener + 1) % len(seating.sides)]
        if rule == "other_team":
            return _by_fewest_pips(seating, 1 - seating.sides[outcome.opener], outcome)
        if winner is None:
            return [outcome.opener] if rule == "same_player" else []
        if rule == "last_player" and seating.sides[outcome.by] == winner:
            return [outcome.by]
        return _by_fewest_pips(seating, winner, outcome)

    def leads(self, hand: Hand, earned: list[int]) -> int:
        """The tiles with which a fresh deal may be opened. `earned` is `Standing.openers`."""
        tiles = hand.stock.tiles
        if earned:
            return tiles.full if self.later_tile == "any" else tiles.doubles
        if self.first_tile != "highest":
            return tiles.bits[self.first_tile]
        claims = [tiles.bits[name] for name in ranking(tiles)]
        return [bit for bit in claims if not bit & hand.stock.group][0]

    def openers(self, hand: Hand, earned: list[int]) -> list[int]:
        """Who may open a fresh deal. The right passes on from a seat with nothing to open with."""
        if earned and self.later_tile == "any":
            return earned
        leads, count = self.leads(hand, earned), len(hand.held)
        able = [seat for seat in earned if hand.held[seat] & leads]
        in_turn = [(seat + (earned[0] if earned else 0)) % count for seat in range(count)]
        return able or [seat for seat in in_turn if hand.held[seat] & leads][:1]

    def refusal(self, earned: list[int]) -> RuleError:
        """The error for opening with the wrong tile."""
        return RuleError("double_opens" if earned else _FIRST_TILE_ERRORS[self.first_tile])
