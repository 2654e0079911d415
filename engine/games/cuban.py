"""Cuban: Café rules with the double-nine set, of which fifteen tiles sleep."""

from engine.games.cafe import Cafe
from engine.play.opening import Opening
from engine.play.tiles import TileSet


class Cuban(Cafe):
    id = "cuban"
    tiles = TileSet(9)
    hand_size = 10
    opening = Opening("highest", after_win="either_winner", after_tie="other_team")
    defaults = {
        **Cafe.defaults,
        "target": 100,
        "pass_points": 0,
        "count": "losers",
        "capicu_points": 0,
        "chuchazo_points": 0,
        "redeal_doubles": 5,
        "block": "player",
        "direction": "counterclockwise",
    }
    short = {"target": 50}
