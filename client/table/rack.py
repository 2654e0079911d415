"""Your own tiles."""

from __future__ import annotations

from browser import window

from client.platform.settings import setting
from client.table.rack_layout import TOUCH, arrange
from client.ui.markup import Markup, h, render
from client.ui.pieces import halves
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element
    from client.table.types import Plays
    from engine.play.types import View

_FEW, _USUAL_HAND, _BIG_HAND = 5, 7, 10
_THREE_ROWS = 3 * TOUCH


def plays_by_tile(view: View) -> dict[str, Plays]:
    plays: dict[str, Plays] = {}
    for text in view["legal"]:
        action = read_action(text)
        if action.verb == "play":
            plays.setdefault(action.name, {})[action.end] = text
    return plays


class Rack:
    def __init__(self, element: Element) -> None:
        self.element = element
        self._buttons: dict[str, Element] = {}
        self._states: dict[str, str] = {}
        self._room_for = 0

    def make_room(self, count: int, is_resized: bool, may_grow: bool) -> None:
        """Sizes the rack. In Easy to see it keeps one height, so the ends above stay put."""
        is_large = bool(setting("large_tiles"))
        count = max(count, _FEW if is_large else _USUAL_HAND)
        if count == self._room_for and not is_resized:
            return
        self._room_for, screen = count, window.innerHeight
        height = max(91, min(150, screen * 3 // 20))
        if is_large:
            is_tall = screen > (520 if may_grow else 600)
            height = max(_THREE_ROWS, screen // 5) if is_tall else max(91, screen * 2 // 11)
        elif screen > 520 and count > _BIG_HAND:
            height = height * 3 // 2
        columns, row, half, upright = arrange(count, self.element.clientWidth, height, is_large)
        height = max(height if is_large else 91, row * -(-count // columns))
        self.element.classList.toggle("lying", not upright)
        self.element.style.cssText = (
            f"--half:{half}px;--row:{row}px;--columns:{columns};height:{height + 8}px"
        )

    def show(self, view: View, playable: dict[str, Plays], classes: dict[str, str]) -> None:
        """Draws the tiles. `classes` gives a tile a further class.

        A button stays for as long as its tile does, so a finger or the focus is never lost.
        """
        tiles = view["tiles"]
        self._add_buttons(tiles)
        deciding = view["phase"] == "play" and bool(view["legal"])
        for tile in list(self._buttons):
            if tile not in tiles:
                self.element.removeChild(self._buttons.pop(tile))
                continue
            state = "playable" if tile in playable else "dull" if deciding else "resting"
            state += " " + classes.get(tile, "")
            if self._states.get(tile) != state:
                self._states[tile] = state
                button = self._buttons[tile]
                button.className = "piece " + state
                button.setAttribute("aria-disabled", "false" if tile in playable else "true")

    def _add_buttons(self, tiles: list[str]) -> None:
        new = [tile for tile in tiles if tile not in self._buttons]
        if len(new) == 1 and len(tiles) == len(self._buttons) + 1:  # drawn from the boneyard
            index, html = tiles.index(new[0]), _button(new[0]).html
            if index:
                self._buttons[tiles[index - 1]].insertAdjacentHTML("afterend", html)
            else:
                self.element.insertAdjacentHTML("afterbegin", html)
        elif new:
            self.element.innerHTML = render([_button(tile) for tile in tiles])
        if new:
            self._buttons, self._states = dict(zip(tiles, self.element.children)), {}


def _button(tile: str) -> Markup:
    return h("button", h("span.tile", halves(tile[0], tile[2])), label=tile, do="tile", arg=tile)
