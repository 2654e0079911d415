"""The desk's first tab: sign-in before the draw, and the teams after it."""

from __future__ import annotations

from browser import window

from client.desk.boards import absence, team_label
from client.desk.invitation import night_card
from client.desk.sign_in import SignIn
from client.desk.system_fields import system_fields
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.dates import date_in_words, local_day
from client.platform.language import t, tn
from client.platform.page import now, spawn
from client.ui.controls import switch
from client.ui.markup import Markup, h
from engine.tournament.about import playoff_of, system_of
from engine.tournament.draw import repeated_teams
from engine.tournament.rounds import plan
from engine.tournament.teams import draw_teams, listed_pairs, undo_draw, waiting_pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.types import Host
    from client.ui.types import Content, FieldValue
    from engine.tournament.types import Event


class PlayersTab(Tab):
    def __init__(self, screen: Host) -> None:
        Tab.__init__(self, screen)
        self._sign_in, self._is_drawing = SignIn(screen), False
        self.parts = [self._sign_in]

    def typing(self, text: str) -> None:
        self._sign_in.typing(text)

    def content(self) -> Content:
        return self._teams() if self.event["teams"] else self._before_the_draw()

    def _waiting(self) -> Markup:
        pairs = waiting_pairs(self.event)
        paired = [name for names, _ in pairs for name in names]

        def chip(name: str) -> Markup:
            return h("button", name, do="person", arg=name)

        return h(
            "div.chips",
            [h("span.pair", [chip(name) for name in names]) for names, _ in pairs],
            [chip(name) for name in self.event["players"] if name not in paired],
        )

    def _pair_switches(self) -> Content:
        """Says whether the draw keeps any pairs that were listed, and how it pairs the others."""
        event, in_order = self.event, self.event.get("fixed_pairs")
        if not listed_pairs(event):
            return switch(t("Fix the pairs, in the order listed"), "fixed_pairs", in_order)
        kept = sum([len(names) for names, _ in waiting_pairs(event)])
        return [
            switch(t("Fix the pairs that were listed together"), "keeps_pairs", kept),
            kept > 0
            and len(event["players"]) - kept > 2
            and switch(t("Pair the others in the order listed"), "fixed_pairs", in_order),
        ]

    def _plan(self) -> Markup:
        event, night = self.event, plan(self.event)
        finish = date_in_words(now() + night["duration"], timeStyle="short")
        then = tn("It takes {n} round.", "It takes {n} rounds.", night["rounds"])
        if system_of(event) == "swiss" and playoff_of(event) == 2:
            has_catch_up = night["has_catch_up"]
            then = (
                t("Then a catch-up round and the final.") if has_catch_up else t("Then the final.")
            )
        facts = [
            t("{teams} teams; tables and sets of tiles: {tables}.", **night),
            then,
            t("Likely to finish by {time}.", time=finish),
        ]
        waits = t("The odd player waits as a reserve, not in a team of three")
        return h(
            "section.card",
            system_fields(event, event["rounds_planned"], night["teams"]),
            h("p", " ".join(facts)),
            self._pair_switches(),
            len(event["players"]) % 2 == 1
            and switch(waits, "odd_one_waits", event.get("odd_one_waits")),
            repeated_teams(event) is not None
            and h("p.note", t("The draw keeps recent partners apart, so that people meet.")),
        )

    def _before_the_draw(self) -> Content:
        count, capacity = len(self.event["players"]), self.event.get("capacity")
        heading = tn("{n} player", "{n} players", count)
        draw = h("button.primary", t("Draw the teams"), do="draw", disabled=count < 4)
        regulars = self._sign_in.regulars()
        is_to_come = not count and not regulars and self.event.get("date", "") > local_day(now())
        return [
            # Always there, so that the first arrival does not wipe a name that is being typed.
            h("div.stack.lead", is_to_come and night_card(self.event), not count and regulars),
            self._sign_in.name_form(),
            h("div.versus", h("h2", heading), capacity and t("Room for {n}", n=capacity) or None),
            self._waiting() if count else h("p.note", t("Four players are enough for a draw.")),
            self._sign_in.expected(),
            count > 0 and regulars,
            count >= 4 and self._plan(),
            (count > 0 or not regulars) and h("div.dock", draw),
        ]

    def _draw_note(self) -> Content:
        repeats = repeated_teams(self.event)
        if repeats is None or self.event["rounds"]:
            return None
        names = "; ".join([self.event["teams"][team] for team in repeats])
        words = t("The draw kept recent partners apart, except {teams}.", teams=names)
        return h("p.note", words if repeats else t("The draw kept recent partners apart."))

    def _team_card(self, team: int) -> Markup:
        event = self.event
        size, gone = len(event["members"][team]), absence(event, team)
        note = gone or (t("Rotate each hand") if size > 2 else size < 2 and t("Needs a partner"))
        return h(
            "button.team.gone" if gone else "button.team",
            team_label(event, team),
            note and h("small", note),
            do="team",
            arg=event["team_ids"][team],
        )

    def _teams(self) -> Content:
        event = self.event
        cards = [self._team_card(team) for team in range(len(event["teams"]))]
        start = h("button.primary", t("Pair round 1"), do="next_round", arg=0)
        return [
            h("div.teams.drawing" if self._is_drawing else "div.teams", cards),
            self._draw_note(),
            event["players"] and [h("h2", t("Reserves")), self._waiting()],
            self._sign_in.expected(),
            self._sign_in.name_form(),
            not event["rounds"]
            and [h("button.quiet", t("Undo the draw"), do="undo_draw"), h("div.dock", start)],
        ]

    async def do_draw(self, _: str) -> None:
        self._is_drawing = True
        await self.change(lambda event: draw_teams(event, below))
        window.scrollTo(0, 0)
        window.setTimeout(lambda: setattr(self, "_is_drawing", False), 6000)

    async def do_undo_draw(self, _: str) -> None:
        await self.change(undo_draw)

    def changed(self, name: str, value: FieldValue) -> None:
        def keep_pairs(event: Event) -> None:
            event["mixes_pairs"] = not value
            event["fixed_pairs"] = bool(value and event.get("fixed_pairs"))

        if name == "keeps_pairs":
            spawn(self.change(keep_pairs))
