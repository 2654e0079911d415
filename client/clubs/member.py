"""`clubs/ID/member/MEMBER`: one person's record, and what can be done about them."""

from __future__ import annotations

from client.clubs.best import figures_card
from client.clubs.chart import rating_chart
from client.clubs.mates import ClubMates
from client.clubs.parts import already_claimed
from client.clubs.past import read_rivals
from client.clubs.results import Results, certainty
from client.clubs.view import ClubView
from client.platform.language import t
from client.platform.page import spawn, toast
from client.ui.controls import (
    close_dialog,
    confirm,
    dialog,
    dropdown,
    field_error,
    text_field,
    tidied,
)
from client.ui.markup import Markup, h
from client.ui.screen import Screen
from engine.clubs.changes import appoint, merge, readmit, remove, take_name_off, unmerge
from engine.clubs.rivalry import form_of
from engine.clubs.roster import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields
    from engine.clubs.club import Club
    from engine.clubs.types import MemberId, WonLost


class MemberPage(Screen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw, True, self._prepare)
        self.results = Results(self.view, with_history=True)
        self._mates = ClubMates(self.view)
        self.parts.append(self._mates)
        spawn(self.view.load(self.results.load))

    async def _prepare(self, club: Club) -> None:
        await self.results.recall()
        club.rivals = await read_rivals(self.view.log, club, self.view.wait)

    def person(self) -> MemberId:
        return self.view.roster.person(self.path[2])

    def _draw(self) -> None:
        view = self.view
        person = self.person()
        if person not in view.roster.names:
            self.show_page(t("Members"), h("p", t("That member is not in this club.")))
            return
        form = form_of(person, self.results.matches(), view.club.rivals)
        figures = [(form["won"], t("Matches won")), (form["lost"], t("Matches lost"))]
        if form["loves_given"] or form["loves_taken"]:
            figures.append((form["loves_given"], t("Six loves given")))
            figures.append((form["loves_taken"], t("Six loves taken")))
        longest = max(len(form["against"]), len(form["partners"]))
        self.show_page(
            view.name_of(person),
            h(
                "section.hero.club-hero.on-felt",
                self._mates.face(person),
                h("dl", [h("div", h("dt", words), h("dd", n)) for n, words in figures])
                if self.results.log
                else h("p", t("Adding up the results…")),
            ),
            self._mates.button(person),
            self._rating(person),
            self._records(t("Head to head"), t("Against"), form["against"]),
            self._records(t("Partnerships"), t("Partner"), form["partners"]),
            view.more_button(3 * longest),
            self._spellings(person),
            h("div.row", self._actions(person), self._mates.block_button(person)),
            kind=".club",
        )

    def _rating(self, person: MemberId) -> Content:
        return [
            h(
                "section.card",
                h("h2", t("Rating {n}", n=rating["rating"])),
                h("p.note", certainty(rating)),
                rating_chart(rating["history"]),
            )
            for rating in self.results.ratings
            if rating["member"] == person
        ]

    def _records(self, title: str, column: str, records: list[WonLost]) -> Content:
        rows = [
            (self.view.name_of(r["member"]), r["won"], r["lost"])
            for r in records[: self.view.most // 3]
        ]
        return figures_card(title, [column, t("Wins"), t("Losses")], rows)

    def _spellings(self, person: MemberId) -> Content:
        view = self.view
        rows = [
            h(
                "div.rules-line",
                h("span", view.roster.names[member] or t("Former member")),
                view.is_organiser and h("button", t("Undo the merge"), do="unmerge", arg=member),
            )
            for member in view.roster.members_of(person)
            if member != person
        ]
        return bool(rows) and h("section.card", h("h2", t("Also entered as")), rows)

    def _actions(self, person: MemberId) -> list[Markup]:
        view = self.view
        footing, is_me = view.roster.footing(person), person == view.me
        if footing in ("left", "removed"):
            actions = [(t("Take back into the club"), "readmit")] if footing == "removed" else []
            if view.roster.name(person):
                actions.append((t("Take the name off"), "ask_name_off"))
        else:
            actions = [(t("Rename"), "ask_name"), (t("Merge with another member"), "ask_merge")]
            if footing == "member" and view.roster.has_phone(person):
                actions.append((t("Make an organiser"), "appoint"))
            elif footing == "organiser" and len(view.roster.organisers) > 1:
                actions.append((t("Make an ordinary member"), "dismiss_organiser"))
            if not is_me:
                actions.append((t("Remove from the club"), "ask_remove"))
        if not view.is_organiser:
            actions = [(t("Rename"), "ask_name")] if is_me else []
            is_unclaimed = (
                not view.roster.has_phone(person) and view.roster.plays_as(view.me) != person
            )
            if footing == "member" and is_unclaimed:
                actions.append((t("This is me"), "ask_claim"))
        return [
            h("button.danger" if do == "ask_remove" else "button", words, do=do)
            for words, do in actions
        ]

    async def do_ask_claim(self, _: str) -> None:
        if self.view.roster.claimants(self.person()):
            warning = already_claimed(self.view.name_of(self.person()))
            confirm(t("Is this you?"), warning, t("This is me"), "claim")
        else:
            await self.do_claim("")

    async def do_claim(self, _: str) -> None:
        await self.view.save({"claim/" + self.view.me: self.person()})
        toast(t("Once an organiser agrees, those results become yours."))

    def do_ask_name(self, _: str) -> None:
        name = self.view.roster.names[self.person()]
        field = text_field(t("Name"), "name", name, maxlength=LONGEST_NAME, required=True)
        dialog(
            t("Rename"),
            h("form", field, h("button.primary", t("Save"), data_stay=True), do="rename"),
        )

    async def do_rename(self, fields: Fields) -> None:
        if tidied(fields["name"]):
            close_dialog()
            await self.view.save({"name/" + self.person(): tidied(fields["name"])})
        else:
            field_error("name", t("Type a name."))

    def do_ask_merge(self, _: str) -> None:
        view = self.view
        person = self.person()
        others = [(each, view.name_of(each)) for each in view.roster.present() if each != person]
        others.sort(key=lambda other: other[1].lower())
        label = t("{name} is the same person as", name=view.name_of(person))
        note = t(
            "Their results are added together under the name that you choose here. It can "
            "be undone."
        )
        form = [dropdown(label, "into", [("", "…"), *others], ""), h("p.note", note)]
        done = h("button.primary", t("Merge"), data_stay=True)
        dialog(t("Merge with another member"), h("form", form, done, do="merge"))

    async def do_merge(self, fields: Fields) -> None:
        if fields["into"]:
            close_dialog()
            await self.view.save(merge(self.view.roster, self.person(), fields["into"]))
        else:
            field_error("into", t("Choose a member."))

    async def do_unmerge(self, member: MemberId) -> None:
        await self.view.save(unmerge(member))

    async def do_appoint(self, _: str) -> None:
        await self.view.save(appoint(self.view.roster, self.person(), True))

    async def do_dismiss_organiser(self, _: str) -> None:
        await self.view.save(appoint(self.view.roster, self.person(), False))

    def do_ask_remove(self, _: str) -> None:
        detail = t("Their results stay in the tables. They will see nothing new.")
        detail += " " + t("Coming nights get new links, so send those again.")
        if self.view.roster.has_phone(self.person()):
            detail += " " + t("The club's own link changes too.")
        title = t("Remove {name} from the club?", name=self.view.name_of(self.person()))
        confirm(title, detail, t("Remove from the club"), "remove")

    async def do_remove(self, _: str) -> None:
        await self.view.save(remove(self.view.roster, self.person()))

    async def do_readmit(self, _: str) -> None:
        await self.view.save(readmit(self.view.roster, self.person()))

    def do_ask_name_off(self, _: str) -> None:
        detail = t("The results will read Former member. This cannot be undone.")
        confirm(t("Take the name off?"), detail, t("Take the name off"), "name_off")

    async def do_name_off(self, _: str) -> None:
        await self.view.save(take_name_off(self.view.roster, self.person()))
