"""Taking over a club, an event or a league, by a code from the host's page."""

from __future__ import annotations

from client.account.requests import Requests
from client.me.naming import name_once, take_name
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.platform.sync.schedule import sync_now
from client.ui.controls import dropdown, tidied
from client.ui.markup import h
from client.ui.recovery import offer_phrase
from client.ui.router import go_instead
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields, FieldValue
    from engine.types import Json


class TakeOver(Screen):
    """`take-over/CODE`."""

    def open(self) -> None:
        self._route = "takeover/" + "".join(self.path[:1])
        self._requests, self._member = Requests(self), ""
        self._offer: Json = {}
        self.show_page(t("Take over"))
        spawn(self._ask())

    async def _ask(self) -> None:
        try:
            self._offer = await call("GET", self._route)
        except Problem as problem:
            again = h("p", t("Tap Take over on the host's page again."))
            why = h("p.problem", explain(problem.reply), role="alert")
            self.show_page(t("Take over"), why, again)
            return
        self._draw()

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "member":
            self._member = value
            self._draw()

    def _draw(self) -> None:
        offer = self._offer
        people = [(each["id"], each["name"]) for each in offer["members"]]
        who = dropdown(t("Who are you?"), "member", [("", t("Someone new")), *people], self._member)
        what = {
            "club": t(
                "You will organise this club and its nights from this device. Its members stay."
            ),
            "league": t("You will organise this league from this device. Its captains stay."),
        }.get(offer["kind"], t("You will run this event's desk from this device."))
        self.show_page(
            t("Take over"),
            h(
                "form.card",
                h("h2", offer["title"] or t("Tournament")),
                h("p", what),
                bool(people) and who,
                offer["needs_name"] and not self._member and name_once(),
                h("button.primary", t("Take over")),
                do="take_over",
            ),
        )

    async def do_take_over(self, fields: Fields) -> None:
        async def request() -> None:
            person = {"member": self._member, "name": tidied(fields.get("name", ""))}
            address = (await call("POST", self._route, person))["go"]
            if not await sync_now():
                raise Problem({"error": "offline"})
            if self.is_open:
                await offer_phrase("club" if self._offer["kind"] == "club" else "event")
                go_instead(address)

        if "name" not in fields or take_name(fields["name"]):
            await self._requests.make(request, "name")
