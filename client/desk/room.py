"""An event as the room sees it: a player's phone, or the projector."""

from __future__ import annotations

from browser import document, window

from client.desk.boards import (
    is_over,
    latest_round,
    pairing_card,
    round_names,
    standings_table,
    winners,
)
from client.games.house_rules import differences
from client.platform.language import t, tn
from client.platform.net.http import call, full_address, spaced
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn, toast
from client.platform.settings import change_setting, setting
from client.ui.controls import dialog, dropdown, name_field, tidied
from client.ui.markup import h
from client.ui.qr import qr_code
from client.ui.screen import Screen
from engine.codes import tidy_code
from engine.tournament.desk import MINUTE
from engine.tournament.event import is_pending
from engine.tournament.teams import everyone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_SMALLEST_TYPE = 11


class Room(Screen):
    """`e/CODE`, or `e/CODE/projector`."""

    def open(self) -> None:
        self._code = tidy_code(self.path[0] if self.path else "") or "NONE"
        self._is_projector = self.path[1:] == ["projector"]
        self._seen: Any = None
        self._reply: Json = {}
        self._problem: Problem | None = None
        self.show_page(t("Tournament"))
        self.every(3000, lambda: spawn(self._refresh()))
        self.listen(window, "resize", lambda _: self._fit())
        spawn(self._refresh())

    async def _refresh(self) -> None:
        if self._problem and self._problem.code == "no_such_code" and not self._reply:
            return
        try:
            self._reply, self._problem = await call("GET", "events/" + self._code), None
        except Problem as problem:
            self._problem = problem
        seen = [self._reply.get("event"), self._reply.get("now", 0) // (MINUTE // 4), self._problem]
        if seen != self._seen:
            self._seen = seen
            self._draw()

    def _draw(self) -> None:
        problem = h("p.problem", self._problem and explain(self._problem.reply), role="status")
        if not self._reply:
            self.show_page(t("Tournament"), problem)
            return
        event, now = self._reply["event"], self._reply["now"]
        if is_over(event):
            main: list[Any] = [winners(event)]
        elif event["rounds"]:
            cards = [pairing_card(event, match, now) for match in latest_round(event)]
            main = [h("h2", round_names(event)[-1]), h("div.pairings", cards)]
        else:
            names = event["teams"] or event["players"]
            title = (
                t("The teams") if event["teams"] else tn("{n} player", "{n} players", len(names))
            )
            main = [h("h2", title), h("div.teams.drawing", [h("b.card", name) for name in names])]
        address = full_address("e/" + self._code)
        invitation = h(
            "div.invitation",
            h("b.code", spaced(self._code)),
            qr_code(address, t("QR code for {link}", link=address)),
        )
        side = [
            event["rounds"] and standings_table(event),
            differences(event["rules"], event["options"]),
        ]
        if self._is_projector:
            (main if event["rounds"] else side).append(invitation)
        self.show_page(
            event["title"] or t("Tournament"),
            problem,
            not self._is_projector and self._own_part(event, now),
            h("div.boards", h("section.stack", main), h("section.stack", side)),
            kind=".projector" if self._is_projector else "",
        )
        self._fit()

    def _fit(self) -> None:
        """Nobody scrolls a projector, so each column takes the largest type that shows it all."""
        for column in document.select(".projector .boards > section"):
            size = max(window.innerWidth // 40, 16)
            column.style.fontSize = f"{size}px"
            while window.innerWidth >= 800 and size > _SMALLEST_TYPE:
                if column.getBoundingClientRect().bottom + window.scrollY < window.innerHeight - 20:
                    break
                size = size * 15 // 16
                column.style.fontSize = f"{size}px"

    def _me(self) -> str:
        """Who this phone's owner is at this event, once they have said."""
        return next((name for code, _, name in setting("events") if code == self._code), "")

    def _become(self, name: str) -> None:
        others = [each for each in setting("events") if each[0] != self._code]
        change_setting("events", [[self._code, self._reply["event"]["title"], name], *others[:2]])
        self._draw()

    def _own_part(self, event: Json, now: int) -> list[Any]:
        me, names = self._me(), sorted(everyone(event), key=lambda name: name.lower())
        listed = [("", t("Choose your name")), *[(name, name) for name in names]]
        chooser = bool(names) and dropdown(t("Find my table"), "me", listed, me)
        if me in names:
            return [
                chooser,
                self._own_table(event, now, me) or self._status(t("You are signed in.")),
            ]
        if not event.get("sign_in_open"):
            return [chooser]
        form = h(
            "form.row", name_field(setting("name"), True), h("button", t("Sign in")), do="sign_in"
        )
        return [form, me and self._status(t("Sent to the desk.")), event["teams"] and chooser]

    def _status(self, words: str) -> Any:
        return h("p", words, role="status")

    def _own_table(self, event: Json, now: int, me: str) -> Any:
        for match in latest_round(event) if event["rounds"] and not is_over(event) else ():
            for side, team in enumerate(match["teams"]):
                names = event["members"][team]
                if me in names:
                    seat = side + 2 * min(names.index(me), 1)
                    join = (
                        "online" in match
                        and is_pending(match)
                        and h("button.primary", t("Sit down"), go=f"t/{match['online']}/{seat}")
                    )
                    return [h("h2", t("Your table")), pairing_card(event, match, now, join)]
        return None

    def changed(self, name: str, value: Any) -> None:
        if name == "me":
            self._become(value)

    async def do_sign_in(self, fields: Json) -> None:
        name = tidied(fields["name"])
        change_setting("name", name)
        namesakes = [
            each for each in everyone(self._reply["event"]) if each.lower() == name.lower()
        ]
        if namesakes:
            dialog(
                t("{name} is already here", name=namesakes[0]),
                h("p", t("If that is someone else, add your surname or an initial.")),
                h("button.primary", t("That's me"), do="claim_name", arg=namesakes[0]),
                h("button", t("That's someone else"), do="dismiss"),
            )
            return
        try:
            await call("POST", f"events/{self._code}/players", {"name": name})
        except Problem as problem:
            toast(explain(problem.reply))
        else:
            self._become(name)

    def do_claim_name(self, name: str) -> None:
        self._become(name)
