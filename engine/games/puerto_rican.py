"""Puerto Rican 500: Café rules with premios for the first four hands."""

from engine.games.cafe import Cafe


class PuertoRican(Cafe):
    id = "puerto-rican"
    defaults = {
        **Cafe.defaults,
        "target": 500,
        "pass_points": 0,
        "capicu_points": 100,
        "chuchazo_points": 100,
        "redeal_doubles": 0,
        "premios": "any",
        "direction": "counterclockwise",
    }
    short = {"target": 250}
