"""Changing one team or one player, or taking them out of the event."""

from __future__ import annotations

from client.desk.boards import absence
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t
from client.platform.page import toast
from client.ui.controls import dialog, dropdown, switch, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.screen import icon
from engine.tournament.about import playoff_of, system_of
from engine.tournament.event import KNOCKOUT_PHASES, active_teams, latest_matches, winner_of
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.people import everyone, person_named
from engine.tournament.registers import match_key
from engine.tournament.standings import finished_teams
from engine.tournament.teams import (
    is_rename_in_doubt,
    join_team,
    match_of,
    reinstate_team,
    remove_player,
    remove_team,
    rename_player,
    replacements,
    swap_players,
    team_of,
    waiting_pairs,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.ui.types import Content, Fields
    from engine.tournament.types import Event


def _renaming(label: str, name: str, longest: int, do: str) -> Markup:
    field = text_field(label, "title", name, maxlength=longest, required=True)
    return h("form.row", field, h("button", t("Rename")), do=do)


def _removing(withdraw: str | None, disqualify: str | None) -> Markup:
    return h(
        "div.row",
        withdraw and h("button", withdraw, do="ask_to_remove"),
        disqualify and h("button.danger", disqualify, do="ask_to_remove", arg="disqualify"),
    )


def _what_follows(event: Event, team: int, is_disqualified: bool) -> str:
    """Says what removing a team now does to its results, its place and its prize."""
    ledger = Ledger(event)
    if is_disqualified:
        words = t("The team plays no more, and gets no place or prize.")
    elif is_over(event):
        return t("The team keeps its place and its prize.")
    elif system_of(event) == "knockout" or len(ledger.knockout_rounds) > 1:
        words = t("The team keeps the place that it has reached. Its next opponents go through.")
    elif team in finished_teams(event, ledger) and not playoff_of(event):
        words = t("The team keeps the place that its results earn, and any prize for it.")
    elif team in finished_teams(event, ledger):
        words = t(
            "The team keeps the place that its results earn, and any prize for it. "
            "If it is due in a playoff not yet begun, the next team plays there and ranks above it."
        )
    else:
        words = t("The team leaves with matches still to play, so it gets no place or prize.")
    if system_of(event) == "round-robin" and ledger.next_phase() == "round-robin" and ledger.phases:
        words += " " + t("Its remaining matches are forfeits.")
    for match in latest_matches(event):
        has_walked_out = match.get("forfeit") in event["removed"] and not match.get("conceded")
        if has_walked_out and winner_of(match) == team and match.get("phase") != "final":
            return words + " " + t("Its opponents have left too, so neither wins this round.")
    return words + " " + t("Its results stand.")


class TeamEditor(Tab):
    """The dialogs for one team or player.

    Each holds an id or a name, since another official may change the lists behind it.
    """

    _team_id = _player = _new_name = _match = ""
    _disqualifies = False

    async def _change_team(self, change: Callable[[Event, int], object]) -> None:
        def apply(event: Event) -> None:
            if self._team_id in event["team_ids"]:
                change(event, event["team_ids"].index(self._team_id))

        await self.change(apply)

    def _has_begun_field(self, team: int | None) -> Content:
        """Asks who a match in progress belongs to, when its players are about to change."""
        match = None if team is None else match_of(self.event, team)
        words = t("This round's match has begun, and counts for those who began it")
        return match and switch(words, "begun", any(self.score_so_far(match) or []))

    def do_team(self, team_id: str) -> None:
        event, team = self.event, self.event["team_ids"].index(team_id)
        self._team_id, self._player = team_id, ""
        content: Content = [
            _renaming(t("Team name"), event["teams"][team], 60, "rename_team"),
            h(
                "div.chips",
                [
                    h("button.with-icon", icon("pencil"), name, do="person", arg=name)
                    for name in event["members"][team]
                ],
            ),
            _removing(t("Withdraw the team"), t("Disqualify the team")),
        ]
        if team in event["removed"]:
            words = t("Brought back, it is paired again, and a forfeit in this round is undone.")
            content = [
                h("p", h("b", absence(event, team), ". "), words),
                h("button.primary", t("Bring the team back"), do="reinstate"),
                team not in event["disqualified"] and _removing(None, t("Disqualify the team")),
            ]
        dialog(event["teams"][team], content)

    def do_person(self, name: str) -> None:
        event, team = self.event, team_of(self.event, name)
        self._team_id, self._player = "" if team is None else event["team_ids"][team], name
        own = event["players"] if team is None else event["members"][team]
        others = [(each, each) for each in everyone(event) if each not in own]
        is_playing = name in own and bool(others) and not is_over(event)
        swap = h("div.row", dropdown(t("Swap with"), "other", others, None), h("button", t("Swap")))
        short = [each for each in active_teams(event) if len(event["members"][each]) < 2]
        dialog(
            name,
            _renaming(t("Player's name"), name, 40, "rename_player"),
            is_playing and h("form", swap, self._has_begun_field(team), do="swap_players"),
            [
                h(
                    "button",
                    t("Join {team}", team=event["teams"][each]),
                    do="join",
                    arg=event["team_ids"][each],
                )
                for each in (short if name in event["players"] else [])
            ],
            any([name in names for names, _ in waiting_pairs(event)])
            and h("button", t("Split the pair"), do="split"),
            h("button.danger", t("Take off the list"), do="strike")
            if team is None
            else not is_over(event)
            and _removing(t("Withdraw the player"), t("Disqualify the player")),
        )

    async def do_rename_team(self, fields: Fields) -> None:
        def rename(event: Event, team: int) -> None:
            event["teams"][team] = tidied(fields["title"]) or " & ".join(event["members"][team])

        await self._change_team(rename)

    async def do_rename_player(self, fields: Fields) -> None:
        old, new = self._player, tidied(fields["title"]) or self._player
        self._new_name = new
        if not is_rename_in_doubt(self.event, old, new):
            await self.do_rename_as("")
            return
        dialog(
            t("Is {new} the same person as {old}?", new=new, old=old),
            h("p", t("The club credits tonight's matches to whoever played them.")),
            h("button", t("Yes, it is only the name"), do="rename_as", arg="same"),
            h("button", t("No, it is someone else"), do="rename_as"),
        )

    async def do_rename_as(self, same: str) -> None:
        old, new = self._player, self._new_name
        await self.change(lambda event: rename_player(event, old, new, bool(same)))

    async def do_swap_players(self, fields: Fields) -> None:
        other, has_begun = fields["other"], bool(fields.get("begun"))
        await self.change(lambda event: swap_players(event, self._player, other, has_begun))

    async def do_join(self, team_id: str) -> None:
        self._team_id = team_id
        await self._change_team(lambda event, team: join_team(event, self._player, team))

    async def do_split(self, _: str) -> None:
        def split(event: Event) -> None:
            if person := person_named(event, self._player):
                event["pairs"] = [p for p in event["pairs"] if person["id"] not in p["people"]]

        await self.change(split)

    async def do_strike(self, _: str) -> None:
        if team_of(self.event, self._player) is None:
            await self.change(lambda event: remove_player(event, self._player, None, below))

    async def do_reinstate(self, _: str) -> None:
        await self._change_team(reinstate_team)

    def do_forfeit(self, team_id: str) -> None:
        self._team_id, self._player = team_id, ""
        self.do_ask_to_remove("")

    def do_ask_to_remove(self, how: str) -> None:
        event, self._disqualifies = self.event, bool(how)
        if self._team_id not in event["team_ids"]:
            return
        team = event["team_ids"].index(self._team_id)
        stays = self._player and (replacements(event, team) or len(event["members"][team]) > 2)
        match = None if stays else match_of(event, team)
        if stays:
            words = t("A reserve or the third player takes the place.")
            words += " " + t("Matches already played still count for {name}.", name=self._player)
        else:
            words = _what_follows(event, team, self._disqualifies)
            if self._player and len(event["members"][team]) == 2:
                words += " " + t("The partner becomes a reserve.")
        self._match = match_key(event, len(event["rounds"]), match) if match else ""
        # A playoff is paired at once, so one with no score is more likely still to begin.
        so_far = self.score_so_far(match) if match else None
        has_begun = bool(match and match.get("phase") not in KNOCKOUT_PHASES) or any(so_far or [])
        forfeit = match and [
            switch(t("Its match has begun, and is forfeited"), "begun", has_begun),
            h("p.note", t("The score so far:")),
            self.score_fields(match, so_far or [0, 0]),
        ]
        verb = h("button.danger", t("Disqualify") if self._disqualifies else t("Withdraw"))
        form = h(
            "form",
            h("p", words),
            self._has_begun_field(team) if stays else forfeit,
            verb,
            do="remove",
        )
        dialog(self._player or event["teams"][team], form)

    async def do_remove(self, fields: Fields) -> None:
        score = self.score_in(fields) if "score0" in fields else None
        so_far = (score or [0, 0]) if fields.get("begun") else None

        def remove(event: Event, team: int) -> None:
            match = match_of(event, team)
            if match and self._match not in ("", match_key(event, len(event["rounds"]), match)):
                toast(t("Another official has changed that pairing."))
            elif self._player:
                remove_player(event, self._player, so_far, below, self._disqualifies)
            else:
                remove_team(event, team, so_far, below, self._disqualifies)

        event, ids = self.event, self.event["team_ids"]
        reserves = list(event["players"])
        own = list(event["members"][ids.index(self._team_id)]) if self._team_id in ids else []
        await self._change_team(remove)
        self.say_where([name for name in reserves if name not in self.event["players"]] or own)
