"""Choosing a regular partner, and opponents: by level, or by name."""

from __future__ import annotations

from client.cast.portrayal import HABITS, SAYINGS
from client.games.names import level_name
from client.me.player import my_player
from client.platform.language import t
from client.platform.page import find
from client.platform.settings import change_setting, setting
from client.ui.controls import choice, dialog
from client.ui.markup import h
from client.ui.pieces import face
from client.ui.screen import Part
from engine.bots.names import levels_for
from engine.bots.seats import player_of, regulars, table_of
from engine.cast import CAST
from engine.cast.ratings import RATINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.ui.types import Content, FieldValue
    from engine.cast import Character
    from engine.play.rules import Rules
    from engine.records.types import Player


def style_of(character: Character) -> str:
    """How a character plays, in a sentence or two."""
    traits = [trait for trait in (character.habit, character.weakness) if trait]
    return " ".join([t(HABITS[trait]) + "." for trait in traits])


class CastPicker(Part):
    """Keeps the settings `partner` and `opponents`, for a player in seat 0."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw

    def fields(self, rules: Rules, guests: list[int]) -> Content:
        """The choices for every seat that is not a guest's."""
        self._rules = rules
        players, partner = self._players(), rules.partner_of(0)
        rivals = [seat for seat in self._rivals() if seat not in guests]
        mates = [] if partner is None or partner in guests else [partner]
        return [
            self._side(legend, name, seats, players)
            for legend, name, seats in (
                (t("Partner"), "partner", mates),
                (t("Opponents"), "opponents", rivals),
            )
            if seats
        ]

    def _players(self) -> list[Player]:
        return table_of(self._rules, my_player(), 0, setting("partner"), setting("opponents"))

    def _rivals(self) -> list[int]:
        return [seat for seat, side in enumerate(self._rules.sides) if side]

    def _side(self, legend: str, name: str, seats: list[int], players: list[Player]) -> Content:
        levels = [(level, level_name(level)) for level in levels_for(self._rules, True)]
        seated = [players[seat]["bot"] for seat in seats]
        chosen = seated[0] if seated.count(seated[0]) == len(seated) else None
        rows = [
            self._portrayed(CAST[players[seat]["character"]], seat, "cast_list", seat, t("Change"))
            for seat in seats
        ]
        return h("div.cast", choice(legend, name, levels, chosen), rows)

    def _portrayed(
        self, character: Character, seat: int, do: str, arg: object, tail: str
    ) -> Content:
        saying = do == "cast_pick" and h("q", t(SAYINGS[character.id]))
        return h(
            "button.character",
            face(player_of(character, self._rules), seat),
            h("span", h("b", character.name), " ", h("small", style_of(character)), " ", saying),
            h("small", tail),
            type="button",
            do=do,
            arg=arg,
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name in ("partner", "opponents"):
            change_setting("partner" if name == "partner" else "opponents", value)
            self._redraw()

    def do_cast_list(self, arg: str) -> None:
        seat, players = int(arg), self._players()
        self._seat, is_partner = seat, seat == self._rules.partner_of(0)
        # A regular partner is nobody's opponent, but a partner may be taken from the other side.
        busy = [] if is_partner else [p["name"] for s, p in enumerate(players) if s != seat]
        groups = [
            [
                h("h3", level_name(level)),
                [
                    self._portrayed(
                        each, seat, "cast_pick", each.id, t("Rated {n}", n=RATINGS[each.id])
                    )
                    for each in regulars(self._rules, level)
                    if each.name not in busy
                ],
            ]
            for level in levels_for(self._rules, True)
        ]
        title = t("Choose your partner") if is_partner else t("Choose an opponent")
        scale = t("A pair that is rated 70 higher wins about 6 hands in 10.")
        dialog(title, h("p.note", scale), h("div.cast", groups))
        seated = find(f'dialog [data-arg="{players[seat]["character"]}"]')
        if seated is not None:
            seated.setAttribute("aria-current", "true")
            seated.focus()

    def do_cast_pick(self, chosen: str) -> None:
        if self._seat == self._rules.partner_of(0):
            change_setting("partner", chosen)
        else:
            players = self._players()
            ids = [chosen if s == self._seat else players[s]["character"] for s in self._rivals()]
            change_setting("opponents", "+".join(ids))
        self._redraw()
