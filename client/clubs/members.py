"""`clubs/ID/members`: everyone in the club, and the claims that wait for an organiser."""

from __future__ import annotations

from client.clubs.invitation_sheet import InvitationSheet
from client.clubs.mates import ClubMates
from client.clubs.parts import link_row
from client.clubs.view import ClubView
from client.platform.chance import below
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import find, spawn, toast
from client.ui.controls import field_error, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.screen import Screen
from engine.clubs.changes import add_member, decline, merge, new_member_id
from engine.clubs.roster import LONGEST_NAME
from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.clubs.types import MemberId


class MembersPage(Screen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw)
        self._mates = ClubMates(self.view)
        self.parts += [InvitationSheet(self.view.club_id), self._mates]
        self._warned_of = ""
        spawn(self.view.load())

    def _draw(self) -> None:
        view = self.view
        roster = view.roster
        present = sorted(roster.present(), key=lambda person: roster.name(person).lower())
        name = text_field(
            t("Add a regular with no phone"), "regular", maxlength=LONGEST_NAME, required=True
        )
        self.show_page(
            t("Members"),
            [self._claim(member, regular) for member, regular in roster.claims()],
            h("button.primary.needs-relay", t("Invite to the club"), do="invite"),
            h("form.row", name, h("button", t("Add")), do="add"),
            h("div.club-list", [self._row(person) for person in present[: 2 * view.most]]),
            view.more_button((len(present) + 1) // 2),
            view.is_organiser
            and roster.former()
            and [
                h("h2", t("Former members")),
                h("div.club-list", [self._row(each) for each in roster.former()]),
            ],
            kind=".club",
        )

    def _row(self, person: MemberId) -> Markup:
        view = self.view
        facts = [t("You")] if person == view.me else []
        if view.roster.footing(person) == "organiser":
            facts.append(t("Organiser"))
        elif not view.roster.has_phone(person):
            facts.append(t("No phone"))
        name = view.name_of(person)
        row = link_row(
            self._mates.face(person), name, " · ".join(facts), go=view.address("member/" + person)
        )
        return h("div.club-member", row, self._mates.button(person))

    def _claim(self, member: MemberId, regular: MemberId) -> Content:
        view = self.view
        names = {"newcomer": view.name_of(member), "regular": view.name_of(regular)}
        if not view.is_organiser:
            words = t("An organiser has yet to agree that you are {regular}.", **names)
            return member == view.me and h("p.note", words)
        rivals = [view.name_of(each) for each in view.roster.claimants(regular) if each != member]
        warning = ""
        if rivals:
            warning = t("So does {other}. Approving one declines the rest.", other=rivals[0])
        elif view.roster.has_phone(regular):
            warning = t("{regular} is already in the club with a phone.", **names)
        return h(
            "section.card",
            h("p", t("{newcomer} has joined, and says they are the regular {regular}.", **names)),
            warning and h("p.problem", warning),
            h(
                "div.row",
                h("button", t("Someone else"), do="decline", arg=member),
                h("button.primary", t("Same person"), do="approve", arg=member),
            ),
        )

    async def do_approve(self, member: MemberId) -> None:
        view = self.view
        for claimant, regular in view.roster.claims():
            if claimant == member:
                await view.save(merge(view.roster, member, regular))

    async def do_decline(self, member: MemberId) -> None:
        await self.view.save(decline(self.view.roster, member))

    async def do_add(self, fields: Fields) -> None:
        view = self.view
        name = tidied(fields["regular"])
        if not name:
            field_error("regular", t("Type a name."))
        elif view.roster.called(name) and name != self._warned_of:
            self._warned_of = name
            field_error(
                "regular",
                t("The club has {name} already. Tap Add again if this is someone else.", name=name),
            )
        else:
            self._warned_of = find("[name=regular]").value = ""
            try:
                await view.save(add_member(view.roster, new_member_id(below), name))
            except RuleError as error:
                toast(explain_rule(error))
