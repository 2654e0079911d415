"""Six Love: Jamaican partner dominoes."""

from engine.play.marks import Marks
from engine.play.opening import Opening
from engine.play.rules import Rules


class SixLove(Rules):
    id = "six-love"
    says_pose = True
    opening = Opening("6-6", after_win="either_winner", after_tie="first_tile")
    scored_by = Marks
    defaults = {
        "target": 6,
        "key_tile": "strict",
        "bruk": "takeover",
        "one_all": False,
        "partner_tie": "ties",
        "tie_doubles": False,
    }
    allowed = {
        "target": range(1, 101),
        "key_tile": ("strict", "loose", "off"),
        "bruk": ("takeover", "restart", "off"),
        "one_all": (False, True),
        "partner_tie": ("ties", "wins"),
        "tie_doubles": (False, True),
    }
    presets = {
        "yard": {"bruk": "restart", "one_all": True, "partner_tie": "wins", "tie_doubles": True},
        "first_to_six": {"bruk": "off"},
    }
    short = {"bruk": "off", "target": 3}
