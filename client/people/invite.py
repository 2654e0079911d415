"""`invite/CODE`: inviting more people to a lobby, from those I have played and from its club."""

from __future__ import annotations

from client.people.circle import CircleScreen, as_guest
from client.people.parts import invite_button, person_row
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.ui.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.people.types import Candidate


class InviteMore(CircleScreen):
    def open(self) -> None:
        self._route = "invitations/" + ("".join(self.path[:1]) or "-")
        self._people: list[Candidate] = []
        self._free = 0
        CircleScreen.open(self)

    async def refresh(self) -> bool:
        return await self._ask("GET", None)

    async def _ask(self, method: str, guest: Candidate | None) -> bool:
        try:
            reply = await call(method, self._route, guest and as_guest(guest))
            self._people, self._free, self.problem = reply["people"], reply["free"], None
        except Problem as problem:
            if guest:
                toast(explain(problem.reply))
            else:
                self.problem = problem
        self.has_asked = True
        self.draw()
        return self.problem is None or self.problem.code != "offline"

    def draw(self) -> None:
        nobody = t("Nobody is on your list yet. Share the table's link, this first time.")
        self.show_page(
            t("Invite people"),
            self.problem is not None and h("p.problem", explain(self.problem.reply), role="alert"),
            h("div.stack", [self._row(each) for each in self._people]),
            self.has_asked and self.problem is None and not self._people and h("p.note", nobody),
            h("div.dock", h("button.primary", t("Back to the table"), do="back")),
        )

    def _row(self, person: Candidate) -> Content:
        state = {"seated": t("At the table"), "invited": t("Invited"), "": ""}[person["state"]]
        return person_row(person, state, not state and self._free > 0 and invite_button(person))

    async def do_invite(self, person: str) -> None:
        for guest in [each for each in self._people if each["person"] == person]:
            await self._ask("POST", guest)
