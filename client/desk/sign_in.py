"""Signing people in: by name, from a list, from those expected, or from a club's regulars."""

from __future__ import annotations

from client.desk.invitation import room_code
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t, tn
from client.platform.page import find, spawn
from client.ui.controls import confirm, dialog, file_button, switch, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.screen import icon
from engine.lists.names import name_key
from engine.tournament.people import coming, everyone, namesake_of, person_named, regulars_to_come
from engine.tournament.teams import add_players

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.types import Host
    from client.platform.types import BrowserObject
    from client.ui.types import Content, Fields, FieldValue
    from engine.lists.types import ChosenList
    from engine.tournament.types import Person

_MOST_SUGGESTIONS = 6


class SignIn(Tab):
    """The controls for signing in, which the players' tab lays out."""

    def __init__(self, screen: Host) -> None:
        Tab.__init__(self, screen)
        self._typed = ""
        self._ticked: list[str] = []

    def name_form(self) -> Content:
        label = t("Latecomer's name") if self.event["teams"] else t("Player's name")
        name = text_field(label, "player", maxlength=40, required=True)
        suggested = [
            h(
                "button.with-icon",
                icon("plus"),
                name,
                label=t("Sign in {name}", name=name),
                do="regular",
                arg=member,
            )
            for member, name in self._suggestions()
        ]
        has_code = "code" in self.event
        return [
            h("form.row", name, h("button", t("Add")), do="add"),
            h("div.chips.suggested", suggested),
            h(
                "div.row.name-sources",
                h("button", t("Paste a list"), do="paste"),
                file_button(t("Open a sheet"), "sheet"),
                h("button.needs-relay", t("Sign-in QR code"), do="invite", disabled=not has_code),
            ),
        ]

    def _suggestions(self) -> list[tuple[str, str]]:
        typed = " " + name_key(self._typed)
        regulars = regulars_to_come(self.event) if self._typed else []
        return [each for each in regulars if typed in " " + name_key(each[1])][:_MOST_SUGGESTIONS]

    def typing(self, text: str) -> None:
        if "regulars" in self.event:
            before, self._typed = self._suggestions(), tidied(text)
            if self._suggestions() != before:
                self.screen.draw()

    def _absent_regulars(self) -> list[tuple[str, str]]:
        expected = [
            each.get("member") for each in self.event["people"] if each["state"] == "coming"
        ]
        return [each for each in regulars_to_come(self.event) if each[0] not in expected]

    def regulars(self) -> Markup | None:
        regulars = self._absent_regulars()
        if not regulars:
            return None
        boxes = [
            h(
                "label",
                h(
                    "input",
                    type="checkbox",
                    name="regular:" + member,
                    checked=member in self._ticked,
                ),
                h("span", name),
            )
            for member, name in regulars
        ]
        ticked = len([1 for member, _ in regulars if member in self._ticked])
        words = tn("Sign in the {n} ticked", "Sign in these {n}", ticked)
        words = words if ticked else tn("Sign in {n} regular", "Sign in all {n}", len(regulars))
        kind = "button.primary" if ticked or not self.event["players"] else "button"
        return h(
            "section.card.regulars",
            h("fieldset.choice", h("legend", t("Regulars: tick who is here")), h("div", boxes)),
            h("div.dock", h(kind, words, do="sign_in_regulars")),
        )

    def expected(self) -> Content:
        def row(person: Person) -> Markup:
            name = person["name"]
            return h(
                "div.versus",
                h("button.quiet", name, do="person", arg=name),
                h(
                    "button.with-icon",
                    icon("check"),
                    t("Here"),
                    label=t("{name} is here", name=name),
                    do="arrived",
                    arg=name,
                ),
            )

        return [
            h("section.card.expected", h("h2", f"{title} ({len(people)})"), [*map(row, people)])
            for title, people in zip([t("Coming"), t("Waiting list")], coming(self.event))
            if people
        ]

    async def _sign_in(self, players: list[tuple[str, str]]) -> None:
        names: list[str] = []
        self._typed = ""
        await self.change(lambda event: names.extend(add_players(event, players, [], below)))
        self.say_where(names)

    async def do_add(self, fields: Fields) -> None:
        name = tidied(fields["player"])
        find("input[name=player]").value = ""
        namesake = namesake_of(self.event, name)
        if namesake is not None and namesake["state"] == "here":
            question = t("{name} is already here", name=namesake["name"])
            confirm(question, t("Is this a different person?"), t("Add"), "add_anyway", name)
        elif name:
            await self.do_add_anyway(name)

    def _with_members(self, names: list[str]) -> list[tuple[str, str]]:
        """Pairs each name with a member's id, if exactly one regular who is not here has it."""
        absent: dict[str, list[str]] = {}
        for member, name in regulars_to_come(self.event):
            absent.setdefault(name_key(name), []).append(member)
        found = [absent.pop(name_key(name), []) if absent else [] for name in names]
        return [(name, ids[0] if len(ids) == 1 else "") for name, ids in zip(names, found)]

    async def do_add_anyway(self, name: str) -> None:
        await self._sign_in(self._with_members([name]))

    async def do_arrived(self, name: str) -> None:
        person = person_named(self.event, name)
        if person is not None and person["state"] != "here":
            await self._sign_in([(name, "")])

    async def do_regular(self, member: str) -> None:
        find("input[name=player]").value = ""
        await self._sign_in(
            [(n, each) for each, n in regulars_to_come(self.event) if each == member]
        )

    async def do_sign_in_regulars(self, _: str) -> None:
        regulars = [(name, member) for member, name in self._absent_regulars()]
        ticked, self._ticked = [each for each in regulars if each[1] in self._ticked], []
        await self._sign_in(ticked or regulars)

    async def _accept(self, chosen: ChosenList) -> None:
        players = self._with_members(chosen["players"])
        pairs = [(team["members"], team["name"]) for team in chosen["teams"]]
        await self.screen.desk.change(lambda event: add_players(event, players, pairs, below))
        self.screen.draw()

    def do_paste(self, _: str) -> None:
        from client.desk.lists.preview import paste_list

        paste_list(everyone(self.event), self._accept)

    def _read_file(self, file: BrowserObject) -> None:
        from client.desk.lists.preview import read_list_file

        spawn(read_list_file(file, everyone(self.event), self._accept))

    async def do_invite(self, _: str) -> None:
        await self.change(lambda event: event.update({"sign_in_open": True}))
        is_open = switch(t("Players may sign themselves in"), "sign_in_open", True)
        dialog(t("Sign-in QR code"), room_code(self.event), is_open)

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "sheet" and value is not None:
            self._read_file(value)
        elif name.startswith("regular:"):
            others = [member for member in self._ticked if member != name[8:]]
            self._ticked = [*others, name[8:]] if value else others
            self.screen.draw()
