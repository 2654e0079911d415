"""What the career's places, goals, rounds and pairs are called."""

from __future__ import annotations

from client.platform.dates import date_in_words
from client.platform.language import N_, t
from client.ui.markup import Markup, h
from client.ui.pieces import face
from engine.career.places import goal_of, head_start
from engine.cast import CAST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.play.rules import Rules

_PLACES = {
    "yard": (N_("The yard"), N_("A board under the mango tree, and cousins to beat.")),
    "shop": (N_("The corner shop"), N_("The table by the door is never empty for long.")),
    "square": (N_("The town square"), N_("They have played here every evening for years.")),
    "island": (N_("The island club"), N_("Nobody talks here, and everybody counts.")),
    "caribbean": (N_("The Caribbean final"), N_("The best of every island, under the lights.")),
}
_TITLES = {
    "yard": N_("Yard champion"),
    "shop": N_("Shop champion"),
    "square": N_("Town champion"),
    "island": N_("Island champion"),
    "caribbean": N_("Caribbean champion"),
}
_GOALS = {
    "win": N_("Win the match"),
    "block": N_("Win a blocked hand"),
    "sweep": N_("Win without losing a hand"),
    "title": N_("Win the title"),
}
_ROUNDS = {"quarter": N_("Quarter-final"), "semi": N_("Semi-final"), "final": N_("Final")}


def place_name(place: str) -> str:
    return t(_PLACES[place][0])


def place_in_words(place: str) -> str:
    return t(_PLACES[place][1])


def title_name(place: str) -> str:
    return t(_TITLES[place])


def round_name(stage: str) -> str:
    return t(_ROUNDS[stage])


def week_name(week: str) -> str:
    return t("Week of {date}", date=date_in_words(week + "T12:00"))


def goal_in_words(stage: str, rules: Rules) -> str:
    """What a stage asks, under the rules that it is played by."""
    goal = goal_of(stage)
    if goal == "comeback":
        return t("Come back from 0–{n}", n=head_start(rules))
    if goal == "key":
        return t("Go out on the key") if rules.in_marks else t("Go out with a capicú")
    return t(_GOALS[goal])


def pair_name(pair: Sequence[str]) -> str:
    """Two characters by their ids. An empty first id is the player."""
    if not pair[0]:
        return t("You and {name}", name=CAST[pair[1]].name)
    return t("{one} and {other}", one=CAST[pair[0]].name, other=CAST[pair[1]].name)


def portrait_of(character: str, seat: int) -> Markup:
    return face({"face": CAST[character].face, "flag": CAST[character].island}, seat)


def pair_faces(pair: Sequence[str]) -> Markup:
    return h("span.faces", portrait_of(pair[0], 1), portrait_of(pair[1], 3))
