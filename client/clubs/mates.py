"""A club's members as people: their faces, inviting one to a table, and blocking one."""

from __future__ import annotations

from browser import window

from client.me.player import my_player
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn, toast
from client.platform.settings import keep_aside, kept_aside
from client.ui.controls import confirm
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.clubs.view import ClubView
    from client.ui.types import Content
    from engine.clubs.types import MemberId
    from engine.types import Json


class ClubMates(Part):
    def __init__(self, view: ClubView) -> None:
        self._view, self._route = view, "people/club/" + view.club_id
        self._people: Json = kept_aside(self._route) or {}
        if window.knockSite.relay:
            spawn(self._draw_faces())

    async def _fetch(self) -> None:
        self._people = (await call("GET", self._route))["members"]
        keep_aside(self._route, self._people)

    async def _draw_faces(self) -> None:
        before = self._people
        try:
            await self._fetch()
        except Problem:  # those last seen stand
            return
        if self._people != before:
            self._view.refresh()

    def face(self, member: MemberId) -> Markup:
        named = self._people.get(member) or {"name": self._view.name_of(member)}
        return face(my_player() if member == self._view.me else named, len(named["name"]) % 4)

    def _can_reach(self, member: MemberId) -> bool:
        roster = self._view.roster
        is_present = roster.footing(member) in ("organiser", "member")
        return is_present and member != self._view.me and roster.has_phone(member)

    def button(self, member: MemberId) -> Content:
        label = t("Invite {name}", name=self._view.name_of(member))
        return self._can_reach(member) and h(
            "button.needs-relay", t("Invite"), label=label, do="invite_to_table", arg=member
        )

    def block_button(self, member: MemberId) -> Content:
        block = h("button.needs-relay", t("Block"), do="ask_to_block", arg=member)
        return self._can_reach(member) and block

    async def _person(self, member: MemberId) -> Json:
        """Asks afresh, since a member may have changed phones. Raises Problem."""
        await self._fetch()
        if member not in self._people:
            raise Problem({"error": "not_met"})
        return self._people[member]

    async def do_invite_to_table(self, member: MemberId) -> None:
        from client.online.join_request import create_table

        try:
            await create_table([await self._person(member)], club=self._view.club_id)
        except Problem as problem:
            toast(explain(problem.reply))

    def do_ask_to_block(self, member: MemberId) -> None:
        detail = t(
            "They cannot invite you, sit at a table that you host, or meet you in a quick match. "
            "They are not told. You can undo it under People."
        )
        question = t("Block {name}?", name=self._view.name_of(member))
        confirm(question, detail, t("Block"), "block", member)

    async def do_block(self, member: MemberId) -> None:
        try:
            person = await self._person(member)
            await call("PUT", "people/blocked/" + person["person"], person)
            toast(t("{name} is blocked.", name=person["name"]))
        except Problem as problem:
            toast(explain(problem.reply))
