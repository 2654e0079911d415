"""Cut-throat: Six Love with every player for themselves."""

from __future__ import annotations

from engine.games.six_love import SixLove
from engine.play.seating import each_alone
from engine.play.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import Options


class CutThroat(SixLove):
    id = "cut-throat"
    defaults = {"players": 4, "target": 6, "tie_doubles": False}
    allowed = {**SixLove.allowed, "players": (2, 3, 4)}
    presets = {}
    short = {"target": 2}

    def arrange(self, options: Options) -> None:
        self.seating = each_alone(options["players"])
        self.hand_size = 28 // options["players"]
        if options["players"] == 3:
            self.tiles = TileSet(6, without="0-0")
