"""Venezuelan 100: Café rules with only the losers' pips, and the opening going round."""

from __future__ import annotations

from engine.games.cafe import Cafe
from engine.play.opening import Opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Outcome
    from engine.play.seating import Seating


def _next_seat(seating: Seating, winner: int | None, outcome: Outcome) -> list[int]:
    return [(outcome.opener + 1) % len(seating.sides)]


class Venezuelan(Cafe):
    id = "venezuelan"
    clockwise = False
    opening = Opening("6-6", _next_seat, goes_to_winners=False)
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
