"""People: the same four again, invitations, the ways to a table, and everyone I have played."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.online.notices import may_offer_notices, notices_offer, turn_notices_on
from client.online.tables import BETWEEN_REFRESHES, known_tables, refresh_tables
from client.people.circle import CircleScreen, as_guest, ask_people, known_circle
from client.people.home_cards import invitation_card, known_invitations
from client.people.parts import (
    faces_of,
    invite_button,
    name_of,
    names_of,
    others_in,
    person_line,
    person_row,
    record_in_words,
    weekly_in_words,
)
from client.platform.language import t, tn
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import load_gently, spawn, toast
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.ui.cards import home_card, way_to
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.router import go
from client.ui.screen import icon
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.people.types import Acquaintance, Invitation, LastTable, Person, StandingTable

_FIRST_PAGE = 8
_JOIN_ICON = "M4 12h11M11 8l4 4-4 4M14 4h6v16h-6"
_QUICK_ICON = "M13 3L5 14h6l-1 7 8-11h-6z"


class People(CircleScreen):
    def open(self) -> None:
        self._most = _FIRST_PAGE
        self._clubs: list[Markup] = []
        if window.knockSite.relay:
            CircleScreen.open(self)
            self.listen(window, "knock-tables", lambda _: self.draw())
            self.follow("tables", refresh_tables, BETWEEN_REFRESHES)
        else:
            self.draw()
        self.listen(window, "knock-arrived", lambda _: spawn(self._list_clubs()))
        spawn(self._list_clubs())

    async def _list_clubs(self) -> None:
        if setting("clubs") is None:  # it has never had one
            return
        await load_gently("client.clubs.storage")
        from client.clubs.storage import clubs_here, is_in

        try:
            clubs = await clubs_here()
        except StorageError:  # the list of clubs says so
            return
        self._clubs = [
            way_to(
                "clubs/" + club_id,
                "cup",
                front["name"] or t("Club"),
                tn("{n} member", "{n} members", front["member_count"]),
            )
            for club_id, front in clubs
            if is_in(front)
        ]
        self.draw()

    def draw(self) -> None:
        clubs = way_to("clubs", "people", t("Clubs"), t("Start one, for a café or a family"))
        no_server = h("p.note", t("Playing others online needs a Knock server, and this has none."))
        self.show_place(
            t("People"),
            self._online() if window.knockSite.relay else no_server,
            h("section.stack", self._clubs, clubs),
        )

    def _online(self) -> list[Content]:
        circle, tables = known_circle(), len(known_tables())
        again, people = circle["again"], circle["people"]
        is_known = bool(people or circle["standing"] or self._clubs)
        weekly = way_to("weekly", "plus", t("Set a weekly table"), t("Such as Sundays at four"))
        rows = [
            [_standing_row(each) for each in circle["standing"]],
            bool(tables)
            and way_to("online", "run", t("Your tables"), tn("{n} table", "{n} tables", tables)),
        ]
        return [
            again and _again_button(again),
            h(
                "div.ways-in",
                h(
                    "button" if again else "button.primary",
                    [icon("plus"), t("Create table")],
                    go="online/create",
                ),
                h("button", icon(_JOIN_ICON), t("Join"), go="join"),
                h("button", icon(_QUICK_ICON), t("Quick match"), go="online/quick"),
            ),
            h("div.stack.rows", [_invitation_row(each) for each in known_invitations()], rows),
            h(
                "section.stack",
                h("h2", t("Everyone you play with")),
                [_acquaintance_row(each) for each in people[: self._most]] or self._nobody(),
                len(people) > self._most and h("button", t("Show more"), do="more"),
                bool(circle["blocked"]) and _blocked_list(circle["blocked"]),
            ),
            is_known and may_offer_notices() and notices_offer(t("Tell me when I am invited")),
            bool(people) and weekly,
        ]

    def _nobody(self) -> Content:
        if self.problem is not None:
            return h("p.note", explain(self.problem.reply))
        words = t(
            "Create a table and send its link. After a hand together, your friends are here, and "
            "one tap invites them."
        )
        return [h("p.note", words), h("button.quiet", t("Played before?"), go="played-before")]

    def do_more(self, _: str) -> None:
        self._most *= 5
        self.draw()

    async def do_again(self, _: str) -> None:
        """Goes to the table that one of the four has opened, or else opens it."""
        from client.online.join_request import create_table

        tapped = known_circle()["again"]
        await self.refresh()
        again = known_circle()["again"]
        if not (self.is_open and tapped and again) or _who(again) != _who(tapped):
            return  # the button now shows other people
        if self.problem is not None:
            toast(explain(self.problem.reply))
        elif again["table"]:
            go("t/" + again["table"])
        else:
            guests = [as_guest(each, seat) for seat, each in enumerate(again["seats"]) if each]
            rules = rules_for(again["rules"], again["options"])
            await create_table(guests, rules, again["timer"], again["club"], again["seat"])

    async def do_invite(self, person: str) -> None:
        from client.online.join_request import create_table

        await create_table([as_guest(p) for p in known_circle()["people"] if p["person"] == person])

    def do_ask_to_decline(self, code: str) -> None:
        for invitation in known_invitations():
            if invitation["code"] == code:
                name = name_of(invitation["sender"])
                block = h("button.danger", t("Block {name}", name=name), do="block", arg=code)
                dialog(
                    t("Not playing?"),
                    h("p", t("The seat that is kept for you will be free for someone else.")),
                    h("button.primary", t("Not this time"), do="decline", arg=code),
                    "standing" not in invitation and block,
                )

    async def do_decline(self, code: str) -> None:
        try:
            await call("DELETE", "invitations/" + code)
        except Problem as problem:
            toast(explain(problem.reply))
        await refresh_tables()

    async def do_block(self, code: str) -> None:
        for sender in [each["sender"] for each in known_invitations() if each["code"] == code]:
            await self._change("PUT", sender, t("{name} is blocked.", name=name_of(sender)))

    async def do_unblock(self, person: str) -> None:
        for other in [each for each in known_circle()["blocked"] if each["person"] == person]:
            await self._change("DELETE", other, t("{name} is unblocked.", name=name_of(other)))

    async def _change(self, method: str, other: Person, done: str) -> None:
        try:
            await ask_people(method, "people/blocked/" + other["person"], as_guest(other))
        except Problem as problem:
            done = explain(problem.reply)
        toast(done)
        await refresh_tables()

    async def do_notices(self, _: str) -> None:
        await turn_notices_on()
        self.draw()


def _who(table: LastTable) -> list[str]:
    return sorted([each["person"] for each in others_in(table)])


def _again_button(again: LastTable) -> Markup:
    title = t("Same four again") if len(others_in(again)) == 3 else t("Same table again")
    detail = names_of(again) + "\u00a0· " + game_name(again["rules"])
    words = h("span", h("b", title), " ", h("small", detail))
    return h(
        "button.primary.again",
        [faces_of(again), words],
        do="again",
        label=title,
        aria_description=detail,
    )


def _invitation_row(invitation: Invitation) -> Markup:
    card = invitation_card(invitation)
    label = t("Decline: {invitation}", invitation=card["title"])
    decline = h(
        "button.icon", icon("close"), label=label, do="ask_to_decline", arg=invitation["code"]
    )
    return h("div.table-row", home_card(card), decline)


def _standing_row(table: StandingTable) -> Markup:
    title = weekly_in_words(table["next"])
    return way_to("standing/" + table["id"], "clock", title, names_of(table))


def _acquaintance_row(person: Acquaintance) -> Markup:
    line = person_line(person, record_in_words(person))
    return h(
        "div.person-row", h("button", line, go="person/" + person["person"]), invite_button(person)
    )


def _blocked_list(blocked: list[Person]) -> Markup:
    rows = [
        person_row(
            each,
            "",
            h(
                "button",
                t("Unblock"),
                label=t("Unblock {name}", name=name_of(each)),
                do="unblock",
                arg=each["person"],
            ),
        )
        for each in blocked
    ]
    return h("details.more-options", h("summary", t("Blocked people")), h("div", rows))
