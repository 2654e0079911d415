"""Ways into an online table, and the list of the player's tables."""

from __future__ import annotations

from browser import window

from client.games.house_rules import RulesChooser
from client.games.length import length_choice
from client.online.home_cards import table_card
from client.online.join_request import typed_name
from client.online.pace import SETTINGS, setting_from, table_fields
from client.online.tables import BETWEEN_REFRESHES, known_tables, leave_table, refresh_tables
from client.platform.language import t
from client.platform.page import toast
from client.platform.settings import change_setting, setting
from client.ui.cards import home_card
from client.ui.controls import confirm, field_error, name_field, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.router import go, go_instead
from client.ui.screen import Screen, icon
from engine.codes import CODE_LENGTH, tidy_code
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields, FieldValue
    from engine.online.types import TableLine


class Online(Screen):
    def open(self) -> None:
        self._chooser = RulesChooser(self.draw)
        self.parts = [self._chooser]
        self.draw()
        if not self.path:
            self.listen(window, "knock-tables", lambda _: self.draw())
            self.follow("tables", refresh_tables, BETWEEN_REFRESHES)

    def draw(self) -> None:
        name = name_field(setting("name"), True)
        if self.path == ["create"]:
            self._show_form(
                t("Create table"),
                name,
                self._chooser.fields(compact=True),
                length_choice(self._chooser.rules),
                table_fields(setting("table")),
            )
        elif self.path == ["quick"]:
            seats = rules_for(self._chooser.rules.id).seat_count
            note = h(
                "p.note",
                t("The usual rules for {n} players, with whoever else is looking.", n=seats),
            )
            self._show_form(t("Quick match"), name, self._chooser.fields(house_rules=False), note)
        else:
            self._show_menu()

    def _show_form(self, title: str, *fields: object) -> None:
        self.show_page(
            title, h("form", fields, h("div.dock", h("button.primary", title)), do="enter")
        )

    def _show_menu(self) -> None:
        code = text_field(
            t("Table code"), "code", required=True, autocapitalize="characters", spellcheck="false"
        )
        tables = [_table_row(table) for table in known_tables()]
        none_yet = t("The tables that you sit at are listed here, on all your linked devices.")
        self.show_page(
            t("Play online"),
            h(
                "div.ways-in",
                h("button.primary", icon("plus"), t("Create table"), go="online/create"),
                h("button", icon("people"), t("Quick match"), go="online/quick"),
            ),
            h("form.row", code, h("button", t("Join table")), do="join"),
            h("section.stack", h("h2", t("Your tables")), tables or h("p.note", none_yet)),
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name in SETTINGS:
            change_setting("table", {**setting("table"), name: setting_from(name, value)})
        elif name == "length":
            change_setting("short_match", value == "short")
        elif name == "name":
            change_setting("name", tidied(value))
        else:
            Screen.changed(self, name, value)

    def do_enter(self, fields: Fields) -> None:
        if typed_name(fields):
            go_instead("t/" + self.path[0])

    def do_join(self, fields: Fields) -> None:
        code = tidy_code(fields["code"])
        if len(code) == CODE_LENGTH:
            go("t/" + code)
        else:
            field_error("code", t("A table's code has six letters and numbers."))

    async def do_ask_to_dismiss(self, code: str) -> None:
        if any([table["code"] == code and table["winner"] is None for table in known_tables()]):
            detail = t("You give up your seat, and it goes from this list on all your devices.")
            confirm(t("Leave this table?"), detail, t("Leave table"), "dismiss_table", code)
        else:
            await self.do_dismiss_table(code)

    async def do_dismiss_table(self, code: str) -> None:
        if not await leave_table(code):
            toast(t("No connection. You will leave the table when the signal returns."))


def _table_row(table: TableLine) -> Markup:
    card = table_card(table)
    label = t("Dismiss {table}", table=card["detail"])
    dismiss = h("button.icon", icon("close"), label=label, do="ask_to_dismiss", arg=table["code"])
    return h("div.table-row", home_card(card), dismiss)
