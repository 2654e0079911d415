"""An event as the room sees it: a player's phone, or the projector."""

from __future__ import annotations

from client.controls import name_field
from client.desk.boards import is_over, pairing_card, round_names, standings_table, winners
from client.house_rules import differences
from client.language import t, tn
from client.markup import h
from client.net.http import call, full_address, qr_code, spaced
from client.net.problems import Problem, explain
from client.page import spawn, toast
from client.screen import Screen
from client.settings import change_setting, setting
from engine.codes import tidy_code
from engine.tournament.desk import MINUTE, everyone
from engine.tournament.event import is_pending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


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
            cards = [pairing_card(event, match, now) for match in event["rounds"][-1]]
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
            differences(event["rules"], event["options"]),
            event["rounds"] and standings_table(event),
            self._is_projector and invitation,
        ]
        self.show_page(
            event["title"] or t("Tournament"),
            problem,
            not self._is_projector and self._own_table(event, now),
            h("div.boards", h("section.stack", main), h("section.stack", side)),
            kind=".projector" if self._is_projector else "",
        )

    def _own_table(self, event: Json, now: int) -> Any:
        me = setting("name").lower()
        is_here = me in [name.lower() for name in everyone(event)]
        verb = t("Sign in") if event.get("sign_in_open") and not is_here else t("Find my table")
        form = h("form.row", name_field(setting("name"), True), h("button", verb), do="introduce")
        for match in event["rounds"][-1] if event["rounds"] and not is_over(event) else ():
            for side, team in enumerate(match["teams"]):
                names = [name.lower() for name in event["members"][team]]
                if me in names:
                    seat = side + 2 * min(names.index(me), 1)
                    join = (
                        "online" in match
                        and is_pending(match)
                        and h("button.primary", t("Sit down"), go=f"t/{match['online']}/{seat}")
                    )
                    return [form, h("h2", t("Your table")), pairing_card(event, match, now, join)]
        return [form, is_here and h("p", t("You are signed in."), role="status")]

    async def do_introduce(self, fields: Json) -> None:
        event, name = self._reply["event"], " ".join(fields["name"].split())
        change_setting("name", name)
        if name.lower() not in [each.lower() for each in everyone(event)]:
            try:
                await call("POST", f"events/{self._code}/players", {"name": name})
                toast(t("Sent to the desk."))
            except Problem as problem:
                toast(
                    t("That name is not on the list.")
                    if problem.code == "not_now"
                    else explain(problem.reply)
                )
        self._draw()
