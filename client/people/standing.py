"""`standing/ID`: a weekly table, on this phone's clock, with the link to its call."""

from __future__ import annotations

from client.games.names import game_name
from client.games.options import differences
from client.online.notices import notices_offer, turn_notices_on
from client.people.circle import CircleScreen, ask_people, known_circle
from client.people.parts import faces_of, name_of, names_of, others_in, weekly_in_words
from client.platform.dates import date_in_words
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.ui.controls import confirm
from client.ui.markup import Markup, h
from client.ui.router import back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.people.types import StandingTable


def standing_table(path: list[str]) -> StandingTable | None:
    found = [each for each in known_circle()["standing"] if [each["id"]] == path]
    return found[0] if found else None


class StandingPage(CircleScreen):
    def draw(self) -> None:
        table = standing_table(self.path)
        if table is None:
            words = t("This weekly table has ended, or no longer keeps a seat for you.")
            if self.problem is not None:
                words = explain(self.problem.reply)
            self.show_page(t("Weekly table"), self.has_asked and h("p", words))
            return
        date = date_in_words(table["next"], weekday="long", day="numeric", month="long")
        opens = t("Next on {date}. It opens 15 minutes early.", date=date)
        alone = t("Nobody else is coming, so it will not open.")
        company = t("With {names}", names=names_of(table)) if others_in(table) else alone
        self.show_page(
            t("Weekly table"),
            h(
                "section.hero.person-hero.on-felt",
                faces_of(table),
                h("h2", weekly_in_words(table["next"])),
                h("p", company),
                h("button.primary", t("Go to the table"), go="t/" + table["table"])
                if table["table"]
                else h("p", opens),
            ),
            bool(table["call"]) and _call_card(table),
            h(
                "section.card",
                h("h2", game_name(table["rules"])),
                differences(table["rules"], table["options"]),
            ),
            notices_offer(t("Remind me")),
            h(
                "div.row",
                table["is_mine"] and h("button", t("Change"), go="weekly/" + table["id"]),
                h(
                    "button.danger",
                    t("End it") if table["is_mine"] else t("Stop coming"),
                    do="ask_to_end",
                ),
            ),
        )

    async def do_notices(self, _: str) -> None:
        await turn_notices_on()
        self.draw()

    def do_ask_to_end(self, _: str) -> None:
        table = standing_table(self.path)
        if table and table["is_mine"]:
            detail = t("It will not open again, and nobody will be reminded. Your matches stay.")
            confirm(t("End this weekly table?"), detail, t("End it"), "end")
        elif table:
            detail = t("You give up your seat for good. The others play on.")
            confirm(t("Stop coming?"), detail, t("Stop coming"), "end")

    async def do_end(self, _: str) -> None:
        try:
            await ask_people("DELETE", "standing/" + self.path[0])
        except Problem as problem:
            toast(explain(problem.reply))
            return
        if self.is_open:
            back()


def _call_card(table: StandingTable) -> Markup:
    """The link is shown whole, so that it is plain where it leads."""
    link = h("a", table["call"], href=table["call"], target="_blank", rel="noopener noreferrer")
    note = t("{name} added this link. It opens outside Knock.", name=name_of(table["owner"]))
    return h("section.card", h("h2", t("The call")), h("p.call-link", link), h("p.note", note))
