"""Who sits where, and what to call them, from one seat's point of view."""

from __future__ import annotations

from client.platform.language import t
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.table.types import Place
    from engine.play.rules import Rules
    from engine.records.types import Player

# Counterclockwise from the bottom, by the number of seats.
_PLACES: dict[int, tuple[Place, ...]] = {
    2: ("bottom", "top"),
    3: ("bottom", "right", "left"),
    4: ("bottom", "right", "top", "left"),
}


class Seating:
    def __init__(
        self, game: Rules | str, players: Sequence[Player], me: int | None, anchor: int = 0
    ) -> None:
        """Seats the players. For a watcher `me` is None, and `anchor` is the seat at the bottom.

        A game's id is enough for names, but only its rules can tell the story of a hand.
        """
        if isinstance(game, str):
            is_choice = "players" in GAMES[game].defaults
            game = rules_for(game, {"players": len(players)} if is_choice else None)
        self.rules = game
        self.players = players
        self.seats = list(range(game.seat_count))
        self.me = me
        self.anchor = anchor if me is None else me
        self.my_side = None if me is None else game.sides[me]

    def place(self, seat: int) -> Place:
        steps = self.anchor - seat if self.rules.clockwise else seat - self.anchor
        return _PLACES[len(self.seats)][steps % len(self.seats)]

    def name(self, seat: int) -> str:
        return t("You") if seat == self.me else self.own_name(seat)

    def own_name(self, seat: int) -> str:
        """A seat's name as others would say it. A lone, nameless person is still "You"."""
        name = self.players[seat].get("name")
        if name:
            return name
        is_alone = len([player for player in self.players if not player.get("bot")]) == 1
        return t("You") if is_alone and seat == self.me else t("Player {n}", n=seat + 1)

    def names(self, seats: Sequence[int]) -> str:
        return " & ".join([self.name(seat) for seat in seats])

    def seats_of(self, side: int) -> list[int]:
        return self.rules.seats_of(side)

    def side_name(self, side: int) -> str:
        if self.rules.has_partners and self.me is not None:
            return t("Us") if side == self.my_side else t("Them")
        return self.full_name(side)

    def full_name(self, side: int) -> str:
        return self.names(self.seats_of(side))

    def sides(self) -> list[int]:
        """The sides, with the one at the bottom first."""
        count = self.rules.side_count
        return [(self.rules.sides[self.anchor] + step) % count for step in range(count)]
