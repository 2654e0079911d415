"""`person/ID`: our record, and inviting, removing or blocking them."""

from __future__ import annotations

from client.people.circle import CircleScreen, as_guest, ask_people, known_circle
from client.people.parts import face_of, name_of
from client.platform.dates import date_in_words
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.ui.cards import way_to
from client.ui.controls import confirm
from client.ui.markup import Markup, h
from client.ui.router import back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.people.types import Acquaintance, SharedClub


class PersonPage(CircleScreen):
    def _person(self) -> Acquaintance | None:
        found = [each for each in known_circle()["people"] if [each["person"]] == self.path]
        return found[0] if found else None

    def draw(self) -> None:
        person = self._person()
        if person is None:
            words = h("p", t("This person is not on your list."))
            self.show_page(t("People"), self.has_asked and words)
            return
        self._shown, name = person, name_of(person)
        last, club = person["last"], person.get("club")
        won = [t("Matches that you won"), t("Matches that {name} won", name=name)]
        records = [
            _record(t("As partners"), [t("Matches won"), t("Matches lost")], person["together"]),
            _record(t("Against each other"), won, person["against"]),
        ]
        self.show_page(
            name,
            h(
                "section.hero.person-hero.on-felt",
                face_of(person),
                last and h("p", t("Last played {date}", date=date_in_words(last))),
                h("button.primary", t("Invite to play"), do="invite"),
            ),
            last and records,
            club and _way_to_club(club),
            h(
                "div.row",
                h("button", t("Remove"), do="ask_to_remove"),
                h("button.danger", t("Block"), do="ask_to_block"),
            ),
        )

    async def do_invite(self, _: str) -> None:
        from client.online.join_request import create_table

        await create_table([as_guest(self._shown)])

    def do_ask_to_remove(self, _: str) -> None:
        detail = t(
            "They leave your list, and cannot invite you until you next play together. They are "
            "not told."
        )
        question = t("Remove {name}?", name=name_of(self._shown))
        confirm(question, detail, t("Remove"), "shun", "removed")

    def do_ask_to_block(self, _: str) -> None:
        detail = t(
            "They cannot invite you, sit at a table that you host, or meet you in a quick match. "
            "They are not told. You can undo it under People."
        )
        question = t("Block {name}?", name=name_of(self._shown))
        confirm(question, detail, t("Block"), "shun", "blocked")

    async def do_shun(self, how: str) -> None:
        try:
            await ask_people("PUT", f"people/{how}/{self._shown['person']}", as_guest(self._shown))
        except Problem as problem:
            toast(explain(problem.reply))
            return
        if self.is_open:
            back()


def _way_to_club(club: SharedClub) -> Markup:
    address = f"clubs/{club['id']}/member/{club['member']}"
    return way_to(address, "cup", club["name"] or t("Club"), t("Their record at the club"))


def _record(title: str, labels: list[str], counts: list[int]) -> Markup:
    figures = [h("div", h("dt", label), h("dd", count)) for label, count in zip(labels, counts)]
    shown = h("dl.our-record", figures) if sum(counts) else h("p.note", t("No finished match yet."))
    return h("section.card", h("h2", title), shown)
