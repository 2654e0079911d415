"""The part of a screen in which a game and its house rules are chosen."""

from __future__ import annotations

from client.games.chooser import game_card, games_in, place_answered, place_question
from client.games.chosen import at_chosen_length, chosen_rules, remember_options
from client.games.editor import editor_content, option_field, preset_chips
from client.games.options import changes_in
from client.games.presets import (
    forget_preset,
    preset_in_force,
    presets_of,
    save_preset,
    with_preset,
)
from client.platform.language import t
from client.platform.page import attribute, nearest, toast
from client.platform.settings import change_setting, setting
from client.ui.controls import close_dialog, confirm, dialog, field_error, tidied
from client.ui.markup import Markup, h
from client.ui.screen import Part, icon
from engine.errors import RuleError
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.types import Element
    from client.ui.region import Region
    from client.ui.types import Content, Fields, FieldValue
    from engine.play.rules import Rules


class RulesChooser(Part):
    """Chooses a game and its house rules. A screen draws `fields`, and reads `rules`.

    With `keeps_choice`, what is chosen becomes the player's usual game. A screen that offers
    Bus ride passes `may_be_short`, so that the rules are stated as they will be played.
    """

    def __init__(
        self, redraw: Callable[[], None], keeps_choice: bool = True, may_be_short: bool = False
    ) -> None:
        self._redraw, self._keeps_choice, self._may_be_short = redraw, keeps_choice, may_be_short
        self.rules = chosen_rules()
        self._edited: dict[str, Rules] = {}
        self._place: str | None = setting("place")
        self._is_browsing = False
        self._offered = list(GAMES)
        self._cards: list[str] = []
        self._rules_sheet: Region | None = None

    def choose(self, rules: Rules) -> None:
        """Makes these the chosen rules, without redrawing."""
        self.rules = self._edited[rules.id] = rules
        if self._keeps_choice:
            change_setting("game", rules.id)
            remember_options(rules)

    def fields(
        self, games: list[str] | None = None, compact: bool = False, house_rules: bool = True
    ) -> list[Markup]:
        """The games as cards. `compact` shows only the chosen one until others are asked for."""
        self._offered = games or list(GAMES)
        if self.rules.id not in self._offered:
            self._choose_game((games_in(self._place, self._offered) or self._offered)[0])
        chosen, compact = self.rules.id, compact or self._place == "all"
        if chosen not in self._cards:  # otherwise the cards stay where they are under the finger
            self._cards = games_in(self._place, self._offered)
            self._cards = self._cards if chosen in self._cards else [chosen, *self._cards]
        cards = [
            game_card(game, game == chosen, game == chosen and house_rules and self._rules_line())
            for game in ([chosen] if compact and not self._is_browsing else self._cards)
        ]
        is_asking = self._is_browsing or (self._place is None and not compact)
        where = (
            place_question(self._place, self._offered) if is_asking else place_answered(self._place)
        )
        return [
            h("div.chooser", where, h("div.game-cards", cards, role="radiogroup", label=t("Game")))
        ]

    def _as_played(self) -> Rules:
        return at_chosen_length(self.rules) if self._may_be_short else self.rules

    def _sheet_content(self) -> Content:
        return editor_content(self.rules, self._as_played().options != self.rules.options)

    def _rules_line(self) -> Content:
        rules, in_force = self.rules, preset_in_force(self.rules)
        chips = preset_chips(rules, leaving_out="first_to_six")
        edit = h(
            "button.edit-rules", icon("pencil"), t("House rules"), do="house_rules", type="button"
        )
        played, line = self._as_played(), in_force["line"] if in_force else ""
        if played.options != rules.options and (in_force is None or in_force["key"] != "usual"):
            said: Content = [
                h("p.note", t("Bus ride changes these rules:")),
                changes_in(played, since=rules),
            ]
        else:
            said = h("p.note", line) if line else changes_in(rules, "players")
        return h(
            "div.game-rules",
            "players" in rules.defaults and option_field(rules, "players"),
            h("div.chips", (len(chips) > 1 or not in_force) and chips, edit),
            said,
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name.startswith("rule."):
            self._change_rule(name[5:], value)
        elif name == "game":
            self._choose_game(value)
            self._redraw()
        elif name == "place":
            self._answer(value)

    def _choose_game(self, game: str) -> None:
        rules = self._edited.get(game) or chosen_rules(game)
        if self._place == "few" and rules.seat_count > 3 and "players" in rules.defaults:
            rules = rules_for(game, {**rules.options, "players": 2})
        self.choose(rules)

    def _answer(self, place: str) -> None:
        self._place, self._is_browsing, self._cards = place, True, []
        if self._keeps_choice:
            change_setting("place", place)
        if place != "all":
            self._choose_game(games_in(place, self._offered)[0])
        self._redraw()

    def do_other_games(self, _: str) -> None:
        self._is_browsing = True
        self._redraw()

    def do_house_rules(self, _: str) -> None:
        self._rules_sheet = dialog(t("House rules"), self._sheet_content())
        nearest(self._rules_sheet.element, "dialog").bind("close", lambda _: self._sheet_closed())

    def _unused_fields(self) -> list[Element]:
        """The sheet's fields with something typed that has not been taken: a bad number, a name."""
        fields = self._rules_sheet.element.select(".field input") if self._rules_sheet else []
        return [field for field in fields if tidied(field.value) != attribute(field, "value")]

    def do_close_rules(self, _: str) -> None:
        """Takes what has been typed and closes the sheet, or stays and says what is wrong."""
        for field in self._unused_fields():
            if field.name == "title":
                is_taken = self._save_as(tidied(field.value))
            else:
                is_taken = self._change_rule(field.name[5:], field.value)
            if not is_taken:
                return
        self._rules_sheet = None
        close_dialog()

    def _sheet_closed(self) -> None:
        if typed := [field.value for field in self._unused_fields() if field.value]:
            toast(t("Not saved: {typed}", typed=", ".join(typed)))

    def do_preset(self, key: str) -> None:
        for preset in presets_of(self.rules):
            if preset["key"] == key:
                if self._rules_sheet:
                    self._rules_sheet.show()  # so that half-typed numbers go too
                self._adopt(with_preset(self.rules, preset))

    def do_save_rules(self, fields: Fields) -> None:
        self._save_as(tidied(fields["title"]))

    def _save_as(self, title: str) -> bool:
        if not title:
            field_error("title", t("Give these rules a name."))
        elif title.lower() in [each["title"].lower() for each in presets_of(self.rules)]:
            field_error("title", t("There are already rules of that name."))
        else:
            self.do_update_rules(title)
            return True
        return False

    def do_ask_to_update(self, title: str) -> None:
        detail = t("The rules that you have now will replace the ones saved under that name.")
        confirm(t("Update {title}?", title=title), detail, t("Update"), "update_rules", title)

    def do_update_rules(self, title: str) -> None:
        save_preset(self.rules, title)
        self._adopt(self.rules)

    def do_ask_to_forget(self, title: str) -> None:
        detail = t("Matches that were played with them stay as they are.")
        confirm(t("Forget {title}?", title=title), detail, t("Forget"), "forget_rules", title)

    def do_forget_rules(self, title: str) -> None:
        forget_preset(self.rules.id, title)
        self._redraw()

    def _change_rule(self, name: str, text: str) -> bool:
        allowed = self.rules.allowed[name]
        value: object = int(text) if text.isdigit() else text
        if not isinstance(allowed, range):
            value = [each for each in allowed if str(each) == text][0]
        try:
            self._adopt(rules_for(self.rules.id, {**self.rules.options, name: value}))
        except RuleError:
            words = t("Choose a whole number from {a} to {b}.", a=allowed[0], b=allowed[-1])
            field_error("rule." + name, words)
            return False
        return True

    def _adopt(self, rules: Rules) -> None:
        self.choose(rules)
        self._redraw()
        if self._rules_sheet:
            self._rules_sheet.show(self._sheet_content())
