"""Ways into an online table, and the list of the player's tables."""

from __future__ import annotations

from browser import window

from client.games.chosen import at_chosen_length
from client.games.house_rules import RulesChooser
from client.games.length import length_choice, length_in_words
from client.games.names import game_name, usual_rules_name
from client.me.naming import name_once, take_name
from client.online.home_cards import table_card
from client.online.join_request import order_table
from client.online.pace import SETTINGS, table_fields, terms_from, when_choice
from client.online.tables import BETWEEN_REFRESHES, known_tables, leave_table, refresh_tables
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import toast
from client.platform.settings import change_setting, setting
from client.ui.cards import home_card
from client.ui.controls import confirm, more_options
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.router import go_instead
from client.ui.screen import Screen, icon
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.online.types import QuickLobby, TableLine


class Online(Screen):
    """My tables at `online`, and under it the forms `create`, `create/CLUB` and `quick`."""

    def open(self) -> None:
        self._page, self._club = [*self.path, "", ""][:2]
        self._chooser = RulesChooser(self.draw, may_be_short=self._page == "create")
        self.parts = [self._chooser]
        self._lobbies: list[QuickLobby] | None = None
        self.draw()
        if self._page == "quick":
            self.follow("lobbies", self._fetch_lobbies, 1000)
        elif self._page != "create":
            self.listen(window, "knock-tables", lambda _: self.draw())
            self.follow("tables", refresh_tables, BETWEEN_REFRESHES)

    def draw(self) -> None:
        if self._page == "create":
            self._show_form(t("Create table"), "create", self._create_fields())
        elif self._page == "quick":
            self._show_form(t("Quick match"), "quick", self._quick_fields())
        else:
            self._show_tables()

    def _show_form(self, title: str, do: str, fields: Content) -> None:
        self.show_page(title, h("form", fields, h("div.dock", h("button.primary", title)), do=do))

    def _create_fields(self) -> Content:
        terms, game = setting("table"), self._chooser.fields(compact=True)
        more = [length_choice(self._chooser.rules), table_fields(terms)]
        if self._club:
            note = h("p.note", t("Members are told. It counts when only members play."))
            return [name_once(), when_choice(terms), game, note, more_options(more)]
        named = [game_name(self._chooser.rules.id), usual_rules_name()]
        note = h("p.note", t("The game: {rules}", rules=" · ".join([n for n in named if n])))
        return [name_once(), when_choice(terms), note, more_options(game, more)]

    def _quick_fields(self) -> Content:
        usual = rules_for(self._chooser.rules.id)
        note = t(
            "{length}, for {n} players. Strangers go by made-up names, and say only set phrases.",
            length=length_in_words(rules_for(usual.id, usual.shortened())),
            n=usual.seat_count,
        )
        game = self._chooser.fields(compact=True, house_rules=False)
        return [game, h("p.note", note), h("section.stack", self._waiting(), role="status")]

    def _waiting(self) -> Content:
        if self._lobbies is None:
            return None
        nobody = h("p.card", t("Nobody is waiting just now. Bots can take the seats at once."))
        return [h("h2", t("Waiting now")), [_lobby_row(each) for each in self._lobbies] or nobody]

    async def _fetch_lobbies(self) -> bool:
        try:
            lobbies = (await call("GET", "lobbies"))["lobbies"]
        except Problem:
            return False
        self._lobbies = [each for each in lobbies if each["rules"] in GAMES]
        self.draw()
        return True

    def _show_tables(self) -> None:
        tables = [_table_row(table) for table in known_tables()]
        none_yet = t("The tables that you sit at are listed here, on all your linked devices.")
        self.show_page(
            t("Play online"),
            h(
                "div.ways-in",
                h("button.primary", icon("plus"), t("Create table"), go="online/create"),
                h("button", icon("people"), t("Quick match"), go="online/quick"),
            ),
            h("section.stack", h("h2", t("Your tables")), tables or h("p.note", none_yet)),
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name in SETTINGS:
            change_setting("table", {**setting("table"), **terms_from(name, value)})
            self.draw()
        elif name == "length":
            change_setting("short_match", value == "short")
            self.draw()
        else:
            Screen.changed(self, name, value)

    def do_create(self, fields: Fields) -> None:
        if take_name(fields["name"]):
            order_table(at_chosen_length(self._chooser.rules), {"club": self._club or None})
            go_instead("t/create")

    def do_quick(self, _: Fields) -> None:
        self.do_join_lobby(self._chooser.rules.id)

    def do_join_lobby(self, game: str) -> None:
        go_instead("t/quick/" + game)

    async def do_ask_to_dismiss(self, code: str) -> None:
        if any([table["code"] == code and table["winner"] is None for table in known_tables()]):
            detail = t("You give up your seat, and it goes from this list on all your devices.")
            confirm(t("Leave this table?"), detail, t("Leave table"), "dismiss_table", code)
        else:
            await self.do_dismiss_table(code)

    async def do_dismiss_table(self, code: str) -> None:
        if not await leave_table(code):
            toast(t("No connection. You will leave the table when the signal returns."))


def _lobby_row(lobby: QuickLobby) -> Markup:
    faces = h("span.huddle", [face({"name": name}, n) for n, name in enumerate(lobby["names"])])
    words = h("span", h("b", game_name(lobby["rules"])), " ", h("small", ", ".join(lobby["names"])))
    row = [faces, words, icon("forward")]
    return h("button.errand", row, do="join_lobby", arg=lobby["rules"], type="button")


def _table_row(table: TableLine) -> Markup:
    card = table_card(table)
    label = t("Dismiss {table}", table=card["detail"])
    dismiss = h("button.icon", icon("close"), label=label, do="ask_to_dismiss", arg=table["code"])
    return h("div.table-row", home_card(card), dismiss)
