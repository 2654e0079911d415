"""Dominican 200: Café rules with the pase corrido."""

from engine.games.cafe import Cafe


class Dominican(Cafe):
    id = "dominican"
    defaults = {
        **Cafe.defaults,
        "target": 200,
        "pass_points": 0,
        "capicu_points": 25,
        "chuchazo_points": 0,
        "redeal_doubles": 0,
        "direction": "counterclockwise",
        "corrido_points": 25,
    }
    allowed = {**Cafe.allowed, "corrido_points": range(1001)}
    presets = {"patio": {"salida_points": 25, "block": "next", "tied_block": "blocker"}}
    short = {"target": 100}
