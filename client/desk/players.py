"""The desk's first tab: sign-in before the draw, and the teams after it."""

from __future__ import annotations

from browser import window

from client.chance import below
from client.controls import (
    choice,
    close_dialog,
    confirm,
    dialog,
    dropdown,
    file_button,
    switch,
    text_field,
)
from client.desk.boards import team_label
from client.desk.tab import Tab
from client.desk.workbook import sheet_rows
from client.language import current_language, t, tn
from client.markup import h
from client.net.http import full_address, qr_code, spaced
from client.net.problems import explain_rule
from client.page import find, now, spawn, toast
from client.sharing import decoded
from engine.errors import RuleError
from engine.tournament.desk import (
    draw_teams,
    everyone,
    plan,
    remove_player,
    remove_team,
    set_rounds,
    sign_in,
    swap_players,
    undo_draw,
)
from engine.tournament.event import MOST_ROUNDS, active_teams, is_pending
from engine.tournament.roster import read_roster, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_LARGEST_FILE_MEGABYTES = 2


def rounds_field(event: Json) -> list[Any]:
    teams, rounds = len(active_teams(event)) or len(event["players"]) // 2, event["rounds_planned"]
    warning = t("Fewer than 3 rounds leaves many teams level.") if rounds < 3 else ""
    if teams == 3 and rounds < 6:
        warning = t("Three teams need 6 rounds to meet twice; 3 rounds give only two matches each.")
    options = [(n, str(n)) for n in range(1, MOST_ROUNDS + 1)]
    return [dropdown(t("Rounds"), "rounds", options, rounds), h("p.problem", warning)]


class PlayersTab(Tab):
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
            self._waiting(),
            count >= 4 and summary,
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
                disabled=team in event["removed"],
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
        name = " ".join(fields["player"].split())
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

    def do_paste(self, _: str) -> None:
        box = h(
            "label.field", h("span", t("Names")), h("textarea", name="list", rows=9, required=True)
        )
        dialog(t("Paste a list"), h("form", box, h("button.primary", t("Read it")), do="read_list"))

    def do_read_list(self, fields: Json) -> None:
        try:
            self._preview(rows_of(fields["list"]), None)
        except RuleError as error:
            toast(explain_rule(error))

    async def _read_file(self, file: Any) -> None:
        if file.size > _LARGEST_FILE_MEGABYTES * 2**20:
            toast(t("A file may be at most {n} MB.", n=_LARGEST_FILE_MEGABYTES))
            return
        buffer = await file.arrayBuffer()
        start = window.Uint8Array.new(buffer).slice(0, 4).join(",")
        if start not in ("80,75,3,4", "208,207,17,224", "37,80,68,70"):  # ZIP, old Excel, PDF
            self.do_read_list({"list": decoded(buffer)})
            return
        try:
            rows = await sheet_rows(buffer)
        except Exception:
            toast(t("That file cannot be read. Save it as CSV or XLSX."))
            return
        self._preview(rows, None)

    def _preview(self, rows: list[list[str]], reading: str | None) -> None:
        self._rows, roster = rows, read_roster(rows, reading)
        self._names, seen, lines = (
            roster["names"][:400],
            [n.lower() for n in everyone(self.event)],
            [],
        )
        for index, name in enumerate(self._names):
            is_twice = name.lower() in seen
            label = t("{name} is here twice. A different person?", name=name) if is_twice else name
            lines.append(switch(label, f"take{index}", not is_twice))
            seen.append(name.lower())
        readings = [
            ("joined", t("One full name")),
            ("first", t("Only the first")),
            ("each", t("Separate players")),
        ]
        form = h(
            "form",
            roster["reading"]
            and choice(t("Several names on a line are"), "reading", readings, roster["reading"]),
            roster["skipped"]
            and h("p.note", t("Left out: {lines}", lines="; ".join(roster["skipped"])[:300])),
            h("div", lines),
            h("div.dock", h("button.primary", t("Add these players"), disabled=not lines)),
            do="accept",
        )
        dialog(tn("{n} name found", "{n} names found", len(roster["names"])), form)

    async def do_accept(self, fields: Json) -> None:
        names = [name for index, name in enumerate(self._names) if fields[f"take{index}"]]

        def add_all(event: Json) -> None:
            for name in names:
                sign_in(event, name, below)

        await self.change(add_all)

    def changed(self, name: str, value: Any) -> None:
        if name == "sheet" and value is not None:
            spawn(self._read_file(value))
        elif name == "reading":
            self._preview(self._rows, value)
        elif name == "rounds":
            spawn(self.change(lambda event: set_rounds(event, int(value))))
        elif name in ("fixed_pairs", "odd_one_waits", "sign_in_open"):
            spawn(self.change(lambda event: event.update({name: value})))

    def do_team(self, index: str) -> None:
        event, self._team = self.event, int(index)
        own = [(name, name) for name in event["members"][self._team]]
        others = [(name, name) for name in everyone(event) if (name, name) not in own]
        dialog(
            event["teams"][self._team],
            h(
                "form.row",
                text_field(
                    t("Team name"), "title", event["teams"][self._team], maxlength=60, required=True
                ),
                h("button", t("Rename")),
                do="rename",
            ),
            h(
                "form.row",
                dropdown(t("Swap"), "first", own, None),
                dropdown(t("With"), "second", others, None),
                h("button", t("Swap")),
                do="swap_players",
            ),
            [
                h("button.danger", t("Disqualify {name}", name=name), do="ask_to_remove", arg=name)
                for name, _ in own
            ],
            h("button.danger", t("Withdraw or disqualify the team"), do="ask_to_remove"),
        )

    async def do_rename(self, fields: Json) -> None:
        def rename(event: Json) -> None:
            event["teams"][self._team] = (
                " ".join(fields["title"].split()) or event["teams"][self._team]
            )

        await self.change(rename)

    async def do_swap_players(self, fields: Json) -> None:
        await self.change(lambda event: swap_players(event, fields["first"], fields["second"]))

    def _match_of_team(self) -> Json | None:
        matches = self.event["rounds"][-1] if self.event["rounds"] else []
        return next((m for m in matches if self._team in m["teams"] and is_pending(m)), None)

    def do_ask_to_remove(self, player: str) -> None:
        event, match, self._leaver = self.event, self._match_of_team(), player
        stays = player and (event["players"] or len(event["members"][self._team]) > 2)
        words = (
            t("A reserve or the third player takes the place.")
            if stays
            else t("The team plays no more. Its results stand.")
        )
        fields: list[Any] = [h("p", words)]
        if match and not stays:
            so_far = self.live.scores.get(match["token"])
            fields += [
                switch(t("Its match has begun, and is forfeited"), "begun", True),
                h("p.note", t("The score so far:")),
                self.score_fields(match, so_far or [0, 0]),
            ]
        dialog(
            player or event["teams"][self._team],
            h("form", fields, h("button.danger", t("Remove")), do="remove"),
        )

    async def do_remove(self, fields: Json) -> None:
        match, scores = self._match_of_team(), {}
        if match and fields.get("begun"):
            scores[match["token"]] = self.score_in(fields) or [0, 0]
        close_dialog()
        if self._leaver:
            await self.change(lambda event: remove_player(event, self._leaver, scores))
        else:
            await self.change(lambda event: remove_team(event, self._team, scores))

    async def do_remove_player(self, name: str) -> None:
        await self.change(lambda event: remove_player(event, name, {}))
