"""Planning a new night."""

from __future__ import annotations

from client.desk.details import details_in, other_fields, title_field, when_fields
from client.desk.nights import create_night
from client.desk.system_fields import setting_in, system_fields
from client.games.house_rules import RulesChooser
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import now, toast
from client.ui.markup import h
from client.ui.recovery import offer_phrase
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.errors import RuleError
from engine.games import GAMES, rules_for
from engine.tournament.about import SYSTEM_SETTINGS
from engine.tournament.replay import blank_event
from engine.tournament.rounds import change_system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields, FieldValue


class NewEvent(Screen):
    _is_creating = False

    def open(self) -> None:
        self._chooser = RulesChooser(self.draw, keeps_choice=False)
        self.parts = [self._chooser]
        self._how = blank_event()
        self._chooser.choose(rules_for("cafe"))
        self.draw()

    def draw(self) -> None:
        games = [game for game in GAMES if rules_for(game).has_partners]
        form = h(
            "form",
            title_field(t("Domino night")),
            when_fields({"date": local_day(now())}),
            h(
                "details.card",
                h("summary", t("Place, numbers and a note")),
                h("div.stack", other_fields({})),
            ),
            self._chooser.fields(games, True),
            system_fields(self._how, self._how["rounds_planned"]),
            h("div.dock", h("button.primary", t("Start signing in"))),
            do="create",
        )
        self.show_page(t("New event"), form)

    def changed(self, name: str, value: FieldValue) -> None:
        if setting := setting_in(name, value):
            change_system(self._how, *setting)
            self.draw()
        Screen.changed(self, name, value)

    async def do_create(self, fields: Fields) -> None:
        if self._is_creating:
            return
        self._is_creating, rules = True, self._chooser.rules
        try:
            night = details_in(fields)
            night.update({"rules": rules.id, "options": rules.options})
            for name in [
                name for name in (*SYSTEM_SETTINGS, "rounds_planned") if name in self._how
            ]:
                night[name] = self._how[name]  # type: ignore[literal-required]
            address = await create_night(night)
            await offer_phrase("event")
            go_instead(address)
        except RuleError as error:
            toast(explain_rule(error))
        finally:
            self._is_creating = False
