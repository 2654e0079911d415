"""Cuban: Café rules with the double-nine set, of which fifteen tiles sleep."""

from __future__ import annotations

from engine.games.cafe import Cafe
from engine.play.opening import Opening, by_fewest_pips
from engine.play.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Outcome
    from engine.play.seating import Seating


def _winners_or_the_others(seating: Seating, winner: int | None, outcome: Outcome) -> list[int]:
    """After a tie, the team that did not open."""
    side = 1 - seating.sides[outcome.opener] if winner is None else winner
    return by_fewest_pips(seating, side, outcome)


class Cuban(Cafe):
    id = "cuban"
    first_release = 2
    tiles = TileSet(9)
    hand_size = 10
    opening = Opening("highest", _winners_or_the_others)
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
