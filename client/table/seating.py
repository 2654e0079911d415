"""Who sits where, and what to call them, from one seat's point of view."""

from __future__ import annotations

from client.games.names import level_name
from client.platform.language import t, tn
from client.platform.settings import setting
from client.ui.markup import Markup, h
from client.ui.pieces import face, tile_picture
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class Seating:
    def __init__(self, game: str, players: list[Json], me: int | None, anchor: int = 0) -> None:
        """`me` is None for someone who only watches; `anchor` is then the seat at the bottom."""
        self.game = GAMES[game]
        self.players = players
        self.seats = list(range(len(players)))
        self.me = me
        self.anchor = anchor if me is None else me
        self.my_side = None if me is None else self.game.sides[me]

    def place(self, seat: int) -> str:
        order = ("left", "right") if self.game.clockwise else ("right", "left")
        return ("bottom", order[0], "top", order[1])[(seat - self.anchor) % 4]

    def name(self, seat: int) -> str:
        return t("You") if seat == self.me else self.own_name(seat)

    def own_name(self, seat: int) -> str:
        return self.players[seat].get("name") or t("Player {n}", n=seat + 1)

    def seats_of(self, side: int) -> list[int]:
        return [seat for seat in range(4) if self.game.sides[seat] == side]

    def side_name(self, side: int) -> str:
        seats = self.seats_of(side)
        if len(seats) == 2 and self.me is not None:
            return t("Us") if side == self.my_side else t("Them")
        return self.full_name(side)

    def full_name(self, side: int) -> str:
        return " & ".join([self.name(seat) for seat in self.seats_of(side)])

    def sides(self) -> list[int]:
        """The side at the bottom comes first."""
        count = max(self.game.sides) + 1
        return [(self.game.sides[self.anchor] + step) % count for step in range(count)]

    def scoreboard(self, score: list[int]) -> list[Markup]:
        return [
            h(
                "span.side.near" if index == 0 else "span.side",
                h("small", self.side_name(side)),
                " ",
                h("b", score[side]),
            )
            for index, side in enumerate(self.sides())
        ]

    def card_facts(self, seat: int, view: Json) -> list[Any]:
        """All that `card` depends on."""
        awaited = seat in view["awaited"] and view["phase"]
        own = [self.players[seat], view["counts"][seat], view["passed_on"][seat], awaited]
        return [seat, self.me, own, "face_up" in view and view["face_up"][seat]]

    def card(self, seat: int, view: Json) -> Markup:
        """A player's face, name, tiles in hand, and the numbers they have passed on."""
        player, count = self.players[seat], view["counts"][seat]
        if player.get("covered"):
            role = t("Bot plays")
        elif player.get("away"):
            role = t("Away")
        elif self.game.sides[seat] == self.my_side:
            role = t("Partner")
        else:
            role = level_name(player["bot"]) if player.get("bot") else ""
        passed = view["passed_on"][seat] if setting("show_passes") else []
        numbers = " ".join([str(number) for number in passed])
        backs = Markup("<i></i>" * count + f"<b>{int(count)}</b>")
        held = h("span.backs", backs, role="img", label=tn("{n} tile", "{n} tiles", count))
        if "face_up" in view:
            held = h(
                "span.backs.face-up", [tile_picture(n, ".upright") for n in view["face_up"][seat]]
            )
        turn = seat in view["awaited"] and view["phase"] != "keep"
        near = self.game.sides[seat] == self.game.sides[self.anchor]
        return h(
            "div.player" + (".turn" if turn else "") + (".near" if near else ""),
            face(player, seat, self.name(seat)),
            h("span.name", self.name(seat)),
            h("span.role", role),
            held,
            h("span.passed", numbers and t("no {numbers}", numbers=numbers)),
        )
