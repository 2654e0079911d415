"""Cut-throat: Six Love with every player for themselves."""

from engine.games.six_love import SixLove


class CutThroat(SixLove):
    id = "cut-throat"
    sides = (0, 1, 2, 3)
    defaults = {"target": 6, "tie_doubles": False}
    presets = {}
