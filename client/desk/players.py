"""The desk's first tab: sign-in before the draw, and the teams after it."""

from __future__ import annotations

from browser import window

from client.desk.boards import team_label
from client.desk.lists.preview import ListReading
from client.desk.teams import TeamEditing
from client.platform.chance import below
from client.platform.language import current_language, t, tn
from client.platform.net.http import full_address, spaced
from client.platform.page import find, now, spawn
from client.ui.controls import (
    confirm,
    dialog,
    dropdown,
    file_button,
    switch,
    text_field,
    tidied,
)
from client.ui.markup import h
from client.ui.qr import qr_code
from engine.tournament.desk import plan, set_rounds
from engine.tournament.event import MOST_ROUNDS, active_teams
from engine.tournament.teams import draw_teams, everyone, remove_player, sign_in, undo_draw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def rounds_field(event: Json) -> list[Any]:
    teams, rounds = len(active_teams(event)) or len(event["players"]) // 2, event["rounds_planned"]
    warning = t("Fewer than 3 rounds leaves many teams level.") if rounds < 3 else ""
    if teams == 3 and rounds < 6:
        warning = t("Three teams need 6 rounds to meet twice; 3 rounds give only two matches each.")
    options = [(n, str(n)) for n in range(1, MOST_ROUNDS + 1)]
    return [dropdown(t("Rounds"), "rounds", options, rounds), h("p.problem", warning)]


class PlayersTab(ListReading, TeamEditing):
    is_drawing = False

    def content(self) -> list[Any]:
        event = self.event
        name = text_field(
            t("Latecomer's name") if event["teams"] else t("Player's name"),
            "player",
            maxlength=40,
            required=True,
        )
        adding = [
            h("form.row", name, h("button", t("Add")), do="add"),
            h(
                "div.row",
                h("button", t("Paste a list"), do="paste"),
                file_button(t("Open a sheet"), "sheet"),
                h(
                    "button.needs-relay",
                    t("Sign-in QR code"),
                    do="invite",
                    disabled=not self.desk["code"],
                ),
            ),
        ]
        return self._teams(adding) if event["teams"] else self._sign_in(adding)

    def _waiting(self) -> Any:
        chips = [
            h(
                "button",
                name,
                " ✕",
                label=t("Remove {name}", name=name),
                do="remove_player",
                arg=name,
            )
            for name in self.event["players"]
        ]
        return h("div.chips", chips)

    def _sign_in(self, adding: list[Any]) -> list[Any]:
        event, count = self.event, len(self.event["players"])
        night = plan(count, event["rounds_planned"])
        finish = window.Date.new(now() + night["duration"]).toLocaleTimeString(
            current_language(), {"timeStyle": "short"}
        )
        facts = [
            t("{teams} teams; tables and sets of tiles: {tables}.", **night),
            t("Then a catch-up round and the final.")
            if night["has_catch_up"]
            else t("Then the final."),
            t("Likely to finish by {time}.", time=finish),
        ]
        summary = h(
            "section.card",
            rounds_field(event),
            h("p", " ".join(facts)),
            switch(
                t("Fix the pairs, in the order listed"), "fixed_pairs", event.get("fixed_pairs")
            ),
            count % 2 == 1
            and switch(
                t("The odd player waits as a reserve, not in a team of three"),
                "odd_one_waits",
                event.get("odd_one_waits"),
            ),
        )
        draw = h(
            "div.dock", h("button.primary", t("Draw the teams"), do="draw", disabled=count < 4)
        )
        return [
            adding,
            h("h2", tn("{n} player", "{n} players", count)),
            count >= 4 and summary,
            self._waiting(),
            draw,
        ]

    def _teams(self, adding: list[Any]) -> list[Any]:
        event = self.event
        cards = [
            h(
                "button.team",
                team_label(event, team),
                len(event["members"][team]) > 2 and h("small", t("Rotate each hand")),
                team in event["removed"] and h("small", t("Removed")),
                do="team",
                arg=team,
            )
            for team in range(len(event["teams"]))
        ]
        start = h("button.primary", t("Pair round 1"), do="next_round", arg=0)
        return [
            h("div.teams.drawing" if self.is_drawing else "div.teams", cards),
            event["players"] and [h("h2", t("Reserves")), self._waiting()],
            adding,
            not event["rounds"]
            and [h("button.quiet", t("Undo the draw"), do="undo_draw"), h("div.dock", start)],
        ]

    async def do_draw(self, _: str) -> None:
        self.is_drawing = True
        await self.change(lambda event: draw_teams(event, below))
        window.scrollTo(0, 0)
        window.setTimeout(lambda: setattr(self, "is_drawing", False), 6000)

    async def do_undo_draw(self, _: str) -> None:
        await self.change(undo_draw)

    async def do_add(self, fields: Json) -> None:
        name = tidied(fields["player"])
        find("input[name=player]").value = ""
        if name.lower() in [each.lower() for each in everyone(self.event)]:
            question = t("{name} is already here", name=name)
            confirm(question, t("Is this a different person?"), t("Add"), "add_anyway", name)
        elif name:
            await self.do_add_anyway(name)

    async def do_add_anyway(self, name: str) -> None:
        await self.change(lambda event: sign_in(event, name, below))

    async def do_invite(self, _: str) -> None:
        await self.change(lambda event: event.update({"sign_in_open": True}))
        address = full_address("e/" + self.desk["code"])
        is_open = switch(t("Players may sign themselves in"), "sign_in_open", True)
        dialog(
            t("Sign-in QR code"),
            qr_code(address, t("QR code for {link}", link=address)),
            h("b.code", spaced(self.desk["code"])),
            is_open,
        )

    def changed(self, name: str, value: Any) -> None:
        ListReading.changed(self, name, value)
        if name == "rounds":
            spawn(self.change(lambda event: set_rounds(event, int(value))))
        elif name in ("fixed_pairs", "odd_one_waits", "sign_in_open"):
            spawn(self.change(lambda event: event.update({name: value})))

    async def do_remove_player(self, name: str) -> None:
        await self.change(lambda event: remove_player(event, name, {}, below))
