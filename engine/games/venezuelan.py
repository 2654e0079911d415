"""Venezuelan 100: Café rules with only the losers' pips, and the opening going round."""

from engine.games.cafe import Cafe
from engine.play.opening import Opening


class Venezuelan(Cafe):
    id = "venezuelan"
    opening = Opening("6-6", after_win="next_seat", after_tie="next_seat")
    defaults = {
        **Cafe.defaults,
        "target": 100,
        "pass_points": 0,
        "count": "losers",
        "capicu_points": 0,
        "chuchazo_points": 0,
        "redeal_doubles": 0,
        "direction": "counterclockwise",
    }
    short = {"target": 50}
