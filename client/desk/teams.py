"""Changing one team: its name, its players, or taking it out of the event."""

from __future__ import annotations

from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t
from client.ui.controls import (
    close_dialog,
    dialog,
    dropdown,
    switch,
    text_field,
    tidied,
)
from client.ui.markup import h
from engine.tournament.event import is_pending
from engine.tournament.teams import (
    everyone,
    reinstate_team,
    remove_player,
    remove_team,
    rename_player,
    swap_players,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class TeamEditing(Tab):
    def do_team(self, index: str) -> None:
        event, self._team = self.event, int(index)
        if self._team in event["removed"]:
            words = t("It is paired again from the next round. A forfeit in this one is undone.")
            back = h("button.primary", t("Bring the team back"), do="reinstate")
            dialog(event["teams"][self._team], h("p", words), back)
            return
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
                h(
                    "form.row",
                    text_field(t("Player {n}", n=place), "new", name, maxlength=40, required=True),
                    h("input", type="hidden", name="old", value=name),
                    h("button", t("Rename"), label=t("Rename {name}", name=name)),
                    h(
                        "button.danger",
                        t("Remove"),
                        label=t("Remove {name}", name=name),
                        do="ask_to_remove",
                        arg=name,
                        type="button",
                    ),
                    do="rename_player",
                )
                for place, (name, _) in enumerate(own, 1)
            ],
            h("button.danger", t("Withdraw or disqualify the team"), do="ask_to_remove"),
        )

    async def do_rename(self, fields: Json) -> None:
        def rename(event: Json) -> None:
            event["teams"][self._team] = tidied(fields["title"]) or event["teams"][self._team]

        await self.change(rename)

    async def do_rename_player(self, fields: Json) -> None:
        name = tidied(fields["new"]) or fields["old"]
        await self.change(lambda event: rename_player(event, fields["old"], name))

    async def do_reinstate(self, _: str) -> None:
        await self.change(lambda event: reinstate_team(event, self._team))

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
            await self.change(lambda event: remove_player(event, self._leaver, scores, below))
        else:
            await self.change(lambda event: remove_team(event, self._team, scores, below))
