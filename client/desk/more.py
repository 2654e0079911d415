"""The desk's last two tabs: the standings, and everything else about the event."""

from __future__ import annotations

from browser import window

from client.desk.boards import is_over, standings_table, winners
from client.desk.keeping import delete_desk
from client.desk.paper import export_event, export_standings, printout
from client.desk.players import rounds_field
from client.desk.tab import Tab
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.page import find, pause, spawn, toast
from client.ui.controls import confirm, dialog, switch, text_field
from client.ui.markup import h
from client.ui.qr import qr_code
from client.ui.region import Region
from client.ui.router import go_instead
from engine.tournament.desk import give_byes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class StandingsTab(Tab):
    def content(self) -> list[Any]:
        return [is_over(self.event) and winners(self.event), standings_table(self.event)]


class MoreTab(Tab):
    def content(self) -> list[Any]:
        event, code = self.event, self.desk["code"]
        prizes = [*event["prizes"], "", "", ""][: max(3, len(event["prizes"]) + 1)]
        fields = [
            text_field(t("Place {n}", n=n + 1), f"prize{n}", prize, maxlength=80)
            for n, prize in enumerate(prizes)
        ]
        room = code and [
            h(
                "a",
                t("Open the projector view"),
                href=full_address(f"#/e/{code}/projector"),
                target="_blank",
            ),
            h("button", t("QR code for players"), do="room_code"),
            switch(t("Play the matches in the app"), "in_app", event.get("in_app")),
            h("button", t("Move the desk to another device"), do="move"),
        ]
        papers = [
            ("pairings", t("Pairings")),
            ("sheets", t("Score sheets")),
            ("standings", t("Standings")),
        ]
        return [
            h("section.card", h("h2", t("Prizes")), fields),
            h(
                "section.card",
                rounds_field(event),
                switch(
                    t("Short of time: give byes instead of a catch-up round"),
                    "byes",
                    event.get("byes"),
                ),
            ),
            h(
                "section.card.needs-relay",
                h("h2", t("The room")),
                room or h("p", t("No connection to the server.")),
            ),
            h(
                "section.card",
                h("h2", t("Print")),
                h("div.row", [h("button", label, do="print", arg=kind) for kind, label in papers]),
            ),
            h(
                "div.row",
                h("button", t("Export the event"), do="export_event"),
                h("button", t("Export CSV"), do="export_csv"),
            ),
            h("button.danger", t("Delete"), do="ask_to_delete"),
        ]

    def changed(self, name: str, value: Any) -> None:
        def set_prize(event: Json) -> None:
            place = int(name[5:])
            prizes = event["prizes"] = event["prizes"] + [""] * (place + 1 - len(event["prizes"]))
            prizes[place] = value.strip()

        if name.startswith("prize"):
            spawn(self.change(set_prize))
        elif name == "byes":
            spawn(self.change(lambda event: give_byes(event, value)))
        elif name == "in_app":
            spawn(self.change(lambda event: event.update({name: value})))

    def do_room_code(self, _: str) -> None:
        address = full_address("e/" + self.desk["code"])
        dialog(
            t("QR code for players"),
            qr_code(address, t("QR code for {link}", link=address)),
            h("b.code", spaced(self.desk["code"])),
        )

    async def do_move(self, _: str) -> None:
        for _try in range(10):
            await self.live.exchange()
            if self.live.is_up_to_date():
                words = t(
                    "On the other device, open Tournament and type this "
                    "desk code. Keep it to yourself."
                )
                code = h("b.code.phrase", self.desk["code"], " ", spaced(self.desk["key"]))
                dialog(t("Move the desk to another device"), code, h("p", words))
                return
            await pause(200)
        toast(t("No connection. Export the event instead, and import it there."))

    async def do_print(self, kind: str) -> None:
        Region(find(".printout")).show(printout(self.desk, kind, self.live.state == "live"))
        await pause(500)  # for the QR codes to arrive
        window.print()

    def do_export_event(self, _: str) -> None:
        export_event(self.desk)

    def do_export_csv(self, _: str) -> None:
        export_standings(self.event)

    def do_ask_to_delete(self, _: str) -> None:
        confirm(
            t("Delete this event?"), t("It goes from this device, for good."), t("Delete"), "delete"
        )

    async def do_delete(self, _: str) -> None:
        await delete_desk(self.desk["id"])
        go_instead("tournament")
