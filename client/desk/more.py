"""The desk's last two tabs: the standings, and everything else about the event."""

from __future__ import annotations

from client.desk.boards import podium, standings_table, winners
from client.desk.details import details_in, other_fields, title_field, when_fields
from client.desk.diagrams import diagrams
from client.desk.invitation import night_card, room_code, room_link, save_calendar
from client.desk.nights import change_settings, share_winners
from client.desk.paper import export_event, export_standings, poster, print_out, standings_page
from client.desk.storage import delete_desk
from client.desk.system_fields import setting_in, system_fields
from client.desk.tab import Tab
from client.games.house_rules import RulesChooser
from client.games.names import game_name
from client.games.options import differences
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.page import spawn, toast
from client.platform.transfer import share_link
from client.ui.controls import dialog, switch, text_field
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import icon
from engine.games import partner_games, rules_for
from engine.tournament.about import system_of
from engine.tournament.event import active_teams, is_pending, latest_matches
from engine.tournament.ledger import is_over
from engine.tournament.rounds import change_game, change_system, give_byes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.types import Host
    from client.ui.types import Content, Fields, FieldValue
    from engine.tournament.types import Event

_MOST_PRIZES = 16


class StandingsTab(Tab):
    def content(self) -> Content:
        event = self.event
        if not event["teams"]:
            return h("p.note", t("The standings appear once the teams are drawn."))
        if system_of(event) == "knockout" and not event["rounds"]:
            return h("p.note", t("The bracket appears once round 1 is paired."))
        return [
            winners(event),
            standings_table(event),
            diagrams(event),
            h(
                "div.row",
                is_over(event) and h("button.primary", t("Share the winners"), do="share_winners"),
                h("button", t("Print"), do="print_standings"),
                h("button", t("Export CSV"), do="export_csv"),
            ),
        ]

    def do_share_winners(self, _: str) -> None:
        event = self.event
        places = [(place, event["teams"][team]) for place, team in podium(event)]
        share_winners(event["title"], event.get("date", ""), places)

    async def do_print_standings(self, _: str) -> None:
        await print_out(standings_page(self.event))

    def do_export_csv(self, _: str) -> None:
        export_standings(self.event)


def _section(title: str, *content: Content, kind: str = "") -> Markup:
    return h("section.card" + kind, h("h2", title), content)


class MoreTab(Tab):
    def __init__(self, screen: Host) -> None:
        Tab.__init__(self, screen)
        self._game, self._is_choosing = RulesChooser(screen.draw, keeps_choice=False), False
        self.parts = [self._game]

    def content(self) -> Content:
        event = self.event
        prizes = [*event["prizes"], "", "", ""][: max(3, len(event["prizes"]) + 1)]
        fields = [
            text_field(t("Place {n}", n=n + 1), f"prize{n}", prize, maxlength=80)
            for n, prize in enumerate(prizes[:_MOST_PRIZES])
        ]
        teams = len(active_teams(event)) or len(event["players"]) // 2
        byes = t("Short of time: give byes instead of a catch-up round")
        return [
            night_card(event),
            _section(t("Prizes"), fields),
            _section(
                game_name(event["rules"]),
                self._game_fields(),
                system_fields(event, event["rounds_planned"], teams, bool(event["rounds"])),
                system_of(event) == "swiss" and switch(byes, "byes", event.get("byes")),
            ),
            _section(t("The room"), self._room(), kind=".needs-relay"),
            _section(
                t("This desk"),
                "code" in event
                and [
                    h("button.with-icon", icon("people"), t("Officials"), do="officials"),
                    h(
                        "button.with-icon",
                        icon("plus"),
                        t("Add another official"),
                        do="add_official",
                    ),
                ],
                h(
                    "div.row",
                    h("button", t("Earlier versions"), do="earlier"),
                    h("button", t("Export the event"), do="export_event"),
                ),
                h("button.danger", t("Delete"), do="ask_to_delete"),
            ),
        ]

    def _game_fields(self) -> Content:
        event = self.event
        if event["rounds"] or not self._is_choosing:
            change = not event["rounds"] and h("button", t("Change the game"), do="choose_game")
            return [differences(event["rules"], event["options"]), change]
        save = h("button.primary", t("Save"), do="save_game")
        cancel = h("button", t("Cancel"), do="choose_game")
        return [self._game.fields(partner_games(), True), h("div.row", cancel, save)]

    def do_choose_game(self, _: str) -> None:
        self._game.choose(rules_for(self.event["rules"], self.event["options"]))
        self._is_choosing = not self._is_choosing
        self.screen.draw()

    async def do_save_game(self, _: str) -> None:
        self._is_choosing = False
        await self.change(lambda event: change_game(event, self._game.rules))

    def _room(self) -> Content:
        event = self.event
        if "code" not in event:
            return h("p", t("No connection to the server."))
        projector = full_address(f"#/e/{event['code']}/projector")
        return [
            h("a", t("Open the projector view"), href=projector, target="_blank"),
            h("button", t("QR code for players"), do="room_code"),
            switch(t("Players may sign themselves in"), "sign_in_open", event.get("sign_in_open")),
            rules_for(event["rules"]).has_partners
            and switch(t("Play the matches in the app"), "in_app", event.get("in_app")),
        ]

    def changed(self, name: str, value: FieldValue) -> None:
        def set_prize(event: Event) -> None:
            place = int(name[5:])
            event["prizes"] += [""] * (place + 1 - len(event["prizes"]))
            event["prizes"][place] = value.strip()

        if name.startswith("prize"):
            spawn(self.change(set_prize))
        elif setting := setting_in(name, value):
            spawn(self.change(lambda event: change_system(event, *setting)))
        elif name == "byes":
            spawn(self.change(lambda event: give_byes(event, value)))
        elif name in ("in_app", "fixed_pairs", "odd_one_waits", "sign_in_open"):
            spawn(self.change(lambda event: change_settings(event, {name: value})))
        online = [match for match in latest_matches(self.event) if "online" in match]
        if name == "in_app" and not value and any([is_pending(match) for match in online]):
            toast(t("Matches that have begun in the app play on. The others can use their pads."))

    def do_details(self, _: str) -> None:
        event = self._details_shown = self.event
        fields = [title_field(event["title"]), when_fields(event), other_fields(event)]
        form = h("form", fields, h("button.primary", t("Save")), do="save_details")
        dialog(t("Change the details"), form)

    async def do_save_details(self, fields: Fields) -> None:
        """Saves only what was edited, so as not to undo another official's change."""
        shown = self._details_shown
        edited = {
            name: value
            for name, value in details_in(fields).items()
            if value != shown.get(name, "")
        }
        await self.change(lambda event: change_settings(event, edited))

    async def do_share_night(self, _: str) -> None:
        await share_link(room_link(self.event))

    def do_save_calendar(self, _: str) -> None:
        save_calendar(self.event)

    async def do_poster(self, _: str) -> None:
        await print_out(poster(self.event))

    def do_room_code(self, _: str) -> None:
        dialog(t("QR code for players"), room_code(self.event))

    async def do_export_event(self, _: str) -> None:
        await export_event(self.screen.desk)

    def do_ask_to_delete(self, _: str) -> None:
        dialog(
            t("Delete this event?"),
            h("p", t("It goes from this device and those linked to it, for good.")),
            h("button.danger", t("Delete, and take it down for the room"), do="delete", arg="all"),
            "code" in self.event
            and h("button", t("Delete, but let other officials carry on"), do="delete"),
            h("button", t("Cancel"), do="dismiss"),
        )

    async def do_delete(self, reach: str) -> None:
        await delete_desk(self.screen.desk, bool(reach))
        go_instead("tournament")
