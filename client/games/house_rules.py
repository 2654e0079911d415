"""Choosing a game and its house rules, and saying how they differ from the usual ones."""

from __future__ import annotations

from client.games.names import game_blurb, game_name
from client.platform.language import N_, t
from client.platform.page import toast
from client.platform.settings import change_setting, setting
from client.ui.controls import choice, dialog, number_field, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.screen import Screen
from engine.errors import RuleError
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.ui.region import Region
    from engine.types import Json

# Each option's question and example, then the words for its values.
_OPTIONS: dict[str, tuple[str, str]] = {
    "target": (N_("Points to win"), N_("A lower number makes a shorter match.")),
    "key_tile": (
        N_("Key tile"),
        N_("The ends are 3 and 5 and you go out with 5-3: a key is worth 2 points."),
    ),
    "bruk": (N_("After a bruk"), N_("They lead 5-0 and you win a hand: is it 0-1, or 0-0?")),
    "one_all": (N_("One all, play two"), ""),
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
}
_VALUES = {
    "key_tile strict": N_("Both ends must be hard"),
    "key_tile loose": N_("Any tile that fits both ends"),
    "key_tile off": N_("No key"),
    "bruk takeover": N_("The winners score"),
    "bruk restart": N_("Both start again"),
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
}
_PRESETS = {"yard": N_("Yard rules"), "patio": N_("Patio"), "first_to_six": N_("First to six")}


def _value_in_words(name: str, value: Any) -> str:
    return t(_VALUES.get(f"{name} {value}", str(value)))


def differences(game: str, options: Json) -> Markup:
    usual = GAMES[game].defaults
    changes = [
        h("li", t(_OPTIONS[name][0]), ": ", h("b", _value_in_words(name, value)))
        for name, value in options.items()
        if value != usual[name] and name in _OPTIONS
    ]
    return h("ul.differences", changes) if changes else h("p.note", t("The usual rules."))


def chosen_options() -> Json:
    game = setting("game")
    return rules_for(game, setting("options").get(game)).options


class RulesScreen(Screen):
    """A screen with the game and house-rule fields on it. The choices are kept as settings."""

    _editor: Region

    def draw(self) -> None:
        raise NotImplementedError

    def open(self) -> None:
        self.draw()

    def rules_fields(self, games: list[str] | None = None) -> list[Any]:
        games = games or list(GAMES)
        if setting("game") not in games:
            change_setting("game", games[0])
        cards = [(game, [h("b", game_name(game)), h("small", game_blurb(game))]) for game in games]
        edit = h("button", t("House rules"), do="house_rules", type="button")
        return [
            choice(t("Game"), "game", cards, setting("game"), ".cards"),
            h("div.rules-line", differences(setting("game"), chosen_options()), edit),
        ]

    def changed(self, name: str, value: Any) -> None:
        if name.startswith("rule."):
            self._change_rule(name[5:], value)
        elif name in ("game", "partner", "opponents"):
            change_setting(name, value)
            self.draw()
        elif name == "name":
            change_setting(name, tidied(value))

    def do_house_rules(self, _: str) -> None:
        self._editor = dialog(t("House rules"), self._editor_content())

    def do_preset(self, index: str) -> None:
        self._adopt(self._presets()[int(index)][1])
        self._editor.show()
        self._editor.show(self._editor_content())

    def do_save_rules(self, fields: Json) -> None:
        title = tidied(fields["title"])
        if title:
            saved = {"title": title, "game": setting("game"), "options": chosen_options()}
            change_setting("saved_rules", [*self._saved_except(title), saved])
            self._editor.show(self._editor_content())

    def do_forget_rules(self, title: str) -> None:
        change_setting("saved_rules", self._saved_except(title))
        self._editor.show(self._editor_content())

    def _saved_except(self, title: str) -> list[Json]:
        key = (title, setting("game"))
        return [kept for kept in setting("saved_rules") if (kept["title"], kept["game"]) != key]

    def _presets(self) -> list[tuple[str, Json]]:
        game = setting("game")
        built_in = [(t(_PRESETS[name]), options) for name, options in GAMES[game].presets.items()]
        saved = [(k["title"], k["options"]) for k in setting("saved_rules") if k["game"] == game]
        return [(t("Usual rules"), {}), *built_in, *saved]

    def _editor_content(self) -> list[Any]:
        game, options = GAMES[setting("game")], chosen_options()
        presets = [
            h("button", title, do="preset", arg=index, data_stay=True)
            for index, (title, _) in enumerate(self._presets())
        ]
        fields = []
        for name, value in options.items():
            (question, example), allowed = _OPTIONS[name], game.allowed[name]
            if isinstance(allowed, range):
                field = number_field(t(question), "rule." + name, value, allowed[0], allowed[-1])
            else:
                answers = [(each, _value_in_words(name, each)) for each in allowed]
                field = choice(t(question), "rule." + name, answers, value)
            fields.append(h("div", field, h("p.note", t(example))))
        save = h(
            "form.row",
            text_field(t("Save these rules as"), "title", maxlength=24, required=True),
            h("button", t("Save"), data_stay=True),
            do="save_rules",
        )
        forget = [
            h(
                "button.quiet",
                t("Forget {title}", title=title),
                do="forget_rules",
                arg=title,
                data_stay=True,
            )
            for title, _ in self._presets()[1 + len(game.presets) :]
        ]
        return [
            h("div.chips", presets),
            fields,
            save,
            forget,
            h("button.primary", t("Done"), do="dismiss"),
        ]

    def _change_rule(self, name: str, text: str) -> None:
        allowed = GAMES[setting("game")].allowed[name]
        if isinstance(allowed, range):
            value = int(text) if text.isdigit() else text
        else:
            value = [each for each in allowed if str(each) == text][0]
        try:
            self._adopt({**chosen_options(), name: value})
        except RuleError:
            toast(t("Choose a whole number from {a} to {b}.", a=allowed[0], b=allowed[-1]))
            self._editor.show()
            self._editor.show(self._editor_content())

    def _adopt(self, options: Json) -> None:
        game = setting("game")
        change_setting("options", {**setting("options"), game: rules_for(game, options).options})
        self.draw()
