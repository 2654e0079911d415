"""Café 250: Spanish partner dominoes. The other games that count pips in teams build on it."""

from engine.play.opening import Opening
from engine.play.pips import Pips
from engine.play.rules import Rules


class Cafe(Rules):
    id = "cafe"
    opening = Opening("6-6", after_win="last_player", after_tie="same_player")
    scored_by = Pips
    defaults = {
        "target": 250,
        "pass_points": 10,
        "partner_pass": "pays",
        "count": "all",
        "capicu_points": 50,
        "chuchazo_points": 50,
        "redeal_doubles": 4,
        "block": "teams",
        "tied_block": "nobody",
        "premios": "off",
        "salida_points": 0,
        "direction": "clockwise",
    }
    allowed = {
        "target": range(1, 10001),
        "pass_points": range(1001),
        "partner_pass": ("pays", "free"),
        "count": ("all", "losers"),
        "capicu_points": range(1001),
        "chuchazo_points": range(1001),
        "redeal_doubles": (4, 5, 0),
        "block": ("teams", "next", "player"),
        "tied_block": ("nobody", "blocker", "opener"),
        "premios": ("off", "any", "out"),
        "salida_points": range(1001),
        "direction": ("clockwise", "counterclockwise"),
    }
    short = {"target": 150}
