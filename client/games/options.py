"""Each house rule in words, and how a table's differ from the usual ones."""

from __future__ import annotations

from client.games.presets import preset_in_force
from client.platform.language import N_, t
from client.ui.markup import Markup, h
from engine.errors import RuleError
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules

# Each option's question and example, then the words for its values.
_QUESTIONS: dict[str, tuple[str, str]] = {
    "players": (N_("Number of players"), ""),
    "target": (N_("Points to win"), N_("A lower number makes a shorter match.")),
    "key_tile": (
        N_("Key tile"),
        N_("The ends are 3 and 5 and you go out with 5-3: a key is worth 2 points."),
    ),
    "bruk": (N_("After a bruk"), N_("They lead 5-0 and you win a hand: is it 0-1, 0-0 or 5-1?")),
    "one_all": (
        N_("One all, play two"),
        N_("They lead 1-0 and you win: it is 1-1, and the next hand makes it 2-0."),
    ),
    "partner_tie": (
        N_("Partners share the lowest count"),
        N_("The game is blocked, and you and your partner each hold 4 pips, the fewest."),
    ),
    "tie_doubles": (
        N_("After a tied hand"),
        N_("Two ties in a row can make the next hand worth 3 points."),
    ),
    "pass_points": (N_("Points for a pass"), N_("At 10, your knock gives the other team 10.")),
    "partner_pass": (
        N_("Passing on your partner's tile"),
        N_("Your partner plays, the next player knocks, and so do you."),
    ),
    "count": (N_("Pips that count"), N_("They hold 30 and your partner 8: is that 38, or 30?")),
    "capicu_points": (N_("Points for a capicú"), N_("The ends are 2 and 6; you go out with 6-2.")),
    "chuchazo_points": (N_("Points for a chuchazo"), N_("You go out with 0-0.")),
    "redeal_doubles": (
        N_("Calling a new deal"),
        N_("Dealt 6-6, 4-4, 2-2 and 1-1, you may show them and deal again."),
    ),
    "corrido_points": (
        N_("Points for a pase corrido"),
        N_("You play a tile, and the other three all pass."),
    ),
    "block": (N_("Who wins a trancado"), N_("Nobody can play, and the pips are counted.")),
    "tied_block": (N_("A level trancado goes to"), N_("Both counts come to 14.")),
    "premios": (
        N_("Premios"),
        N_("The first four hands bring their winners 100, 75, 50 and 25 more."),
    ),
    "salida_points": (
        N_("Points for a pass on the opening tile"),
        N_("You open and the next player passes. It pays twice if your tile is not a double."),
    ),
    "direction": (N_("Play goes"), N_("This changes only how the table is drawn.")),
    "boneyard": (N_("The tiles left over"), N_("You cannot play: do you draw, or knock?")),
    "held_double": (
        N_("Caught with a double"),
        N_("You are left with 3-3 and 4-1: is that 22, 17 or 11?"),
    ),
    "double_out": (N_("Going out with a double"), N_("Your last tile is 5-5.")),
    "fine": (
        N_("Fine for passing"),
        N_("Paid on your third pass running, or when one tile makes all three pass."),
    ),
}
_VALUES = {
    "key_tile strict": N_("Both ends must be hard"),
    "key_tile loose": N_("Any tile that fits both ends"),
    "key_tile off": N_("No key"),
    "bruk takeover": N_("The winners score"),
    "bruk restart": N_("Both start again"),
    "bruk off": N_("There is no bruk"),
    "one_all False": N_("A bruk as usual"),
    "one_all True": N_("Play for two"),
    "partner_tie ties": N_("The hand is tied"),
    "partner_tie wins": N_("They win it"),
    "tie_doubles False": N_("Nothing carries"),
    "tie_doubles True": N_("The next is worth 1 more"),
    "partner_pass pays": N_("Pays as usual"),
    "partner_pass free": N_("Is free"),
    "count all": N_("Everyone's"),
    "count losers": N_("Only the losers'"),
    "redeal_doubles 4": N_("With 4 doubles"),
    "redeal_doubles 5": N_("With 5 doubles"),
    "redeal_doubles 0": N_("Never"),
    "block teams": N_("The lower team"),
    "block next": N_("The blocker or the next player"),
    "block player": N_("The lowest player"),
    "tied_block nobody": N_("Neither team"),
    "tied_block blocker": N_("The blocker's team"),
    "tied_block opener": N_("The opener's team"),
    "premios off": N_("No premios"),
    "premios any": N_("For any win"),
    "premios out": N_("Only for going out"),
    "direction clockwise": N_("To the left"),
    "direction counterclockwise": N_("To the right"),
    "boneyard draw": N_("Are drawn"),
    "boneyard asleep": N_("Stay asleep"),
    "held_double hand": N_("The whole hand counts twice"),
    "held_double tile": N_("The double counts twice"),
    "held_double off": N_("Nothing counts twice"),
    "double_out True": N_("Doubles the other hands"),
    "double_out False": N_("Changes nothing"),
}

# The rules that never come into play while another has this value.
_IDLE_WITH = {"one_all": ("bruk", "off"), "partner_pass": ("pass_points", 0)}


def question_of(rules: Rules, name: str) -> str:
    if name == "target" and rules.low_wins:
        return t("Points that end the match")
    return t(_QUESTIONS[name][0])


def example_of(name: str) -> str:
    return t(_QUESTIONS[name][1])


def value_in_words(name: str, value: object) -> str:
    return t(_VALUES.get(f"{name} {value}", str(value)))


def changes_in(rules: Rules, leaving_out: str = "", since: Rules | None = None) -> Markup | None:
    """Lists how some rules differ from the usual ones, or from `since`."""
    before = rules.defaults if since is None else since.all_options
    options: dict[str, object] = dict(rules.all_options)
    idle = [name for name, (other, value) in _IDLE_WITH.items() if options.get(other) == value]
    names = [name for name in options if options[name] != before.get(name)]
    names = [name for name in names if name != leaving_out and name not in idle]
    changes = []
    if options.get("bruk") == "off" and ("bruk" in names or "target" in names):
        names = [name for name in names if name not in ("bruk", "target")]
        changes.append(h("li", h("b", t("First to {n}, with no bruk", n=rules.target))))
    for name in names:
        value = h("b", value_in_words(name, options[name]))
        changes.append(h("li", question_of(rules, name), ": ", value))
    return h("ul.differences", changes) if changes else None


def differences(game: str, options: object) -> Markup:
    """The house rules of a table, under their name if they have one."""
    try:
        rules = rules_for(game, options)
    except RuleError:
        return h("p.note", t("These rules need a newer version of Knock."))
    preset, changes = preset_in_force(rules), changes_in(rules, "direction")
    if changes is None:
        return h("p.note", t("The usual rules."))
    return h("div", preset and preset["key"] != "usual" and h("b", preset["title"]), changes)
