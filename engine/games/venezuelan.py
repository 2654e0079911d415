"""Venezuelan 100: Café rules with only the losers' pips, and the opening going round."""

from __future__ import annotations

from engine.games.cafe import Cafe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Outcome


class Venezuelan(Cafe):
    id = "venezuelan"
    clockwise = False
    defaults = {
        **Cafe.defaults,
        "target": 100,
        "pass_points": 0,
        "count": "losers",
        "capicu_points": 0,
        "chuchazo_points": 0,
        "redeal_doubles": 0,
    }

    def next_openers(self, winner: int | None, outcome: Outcome) -> list[int]:
        return [(outcome.opener + 1) % 4]
