"""`clubs/join/CODE`: an invitation."""

from __future__ import annotations

from browser import window

from client.clubs.parts import already_claimed, badge
from client.clubs.storage import open_club
from client.me.naming import name_once
from client.platform.language import t, tn
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import spawn
from client.platform.settings import change_setting, setting
from client.platform.sync.schedule import sync_now
from client.ui.controls import dropdown, field_error, tidied
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields, FieldValue
    from engine.clubs.types import Invitation


def _explain(problem: Problem) -> str:
    if problem.code == "removed_from_club":
        return t("An organiser removed you from this club.")
    if problem.code == "no_such_code":
        return t("No club has that code. Its link may have been renewed: ask for the new one.")
    return explain(problem.reply)


class JoinPage(Screen):
    def open(self) -> None:
        self._route = "clubs/invite/" + (tidy_code(self.path[1].partition("?")[0]) or "-")
        self._name, self._claims, self._is_joining = setting("name"), "", False
        self._has_answered = False
        spawn(self.do_look(""))

    async def do_look(self, _: str) -> None:
        self.show_page(t("Join a club"), h("p.note", t("Looking for the club…")))
        try:
            self._invitation: Invitation = await call("GET", self._route)  # type: ignore[assignment]
        except Problem as problem:
            again = h("button", t("Try again"), do="look")
            self.show_page(t("Join a club"), h("p.problem", _explain(problem)), again)
            return
        if self._invitation["is_member"]:
            await self._enter()
        else:
            self._suggest_claim()

    def _suggest_claim(self) -> None:
        """Suggests the regular whose name was typed, until they answer the question themselves."""
        if not self._has_answered:
            alike = window.Intl.Collator.new("en", {"sensitivity": "base"})
            regulars = self._invitation["regulars"]
            found = [
                each["id"] for each in regulars if alike.compare(each["name"], self._name) == 0
            ]
            self._claims = found[0] if found else ""
        self._draw()

    def _draw(self) -> None:
        invitation = self._invitation
        regulars = sorted(invitation["regulars"], key=lambda regular: regular["name"].lower())
        options = [("", t("No, I am new")), *[(each["id"], each["name"]) for each in regulars]]
        is_taken = self._claims in invitation["claimed"]
        claim = h(
            "div",
            dropdown(t("Are you on the club's list already?"), "claims", options, self._claims),
            is_taken
            and h("p.problem", already_claimed(dict(options)[self._claims]), role="status"),
            h("p.note", t("Once an organiser agrees, those results become yours.")),
        )
        self.show_page(
            t("Join a club"),
            h(
                "div.hero.club-hero.on-felt",
                badge(invitation["name"]),
                h("h2", invitation["name"]),
                h("p", tn("{n} member", "{n} members", invitation["member_count"])),
            ),
            h(
                "form",
                name_once(self._name),
                bool(regulars) and claim,
                h("button.primary", t("Join the club"), disabled=self._is_joining),
                h(
                    "p.note",
                    t(
                        "Members will see your name, and your results in the club and the "
                        "daily deal."
                    ),
                ),
                do="join",
            ),
            h("button.quiet", t("Already a member on another device? Link this one"), go="devices"),
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "claims":
            self._claims, self._has_answered = value, True
            for regular in self._invitation["regulars"]:
                if regular["id"] == value and not self._name:
                    self._name = regular["name"][:20]
            self._draw()
        elif name == "name":
            self._name = tidied(value)
            self._suggest_claim()

    async def do_join(self, fields: Fields) -> None:
        name = tidied(fields["name"])
        if not name:
            field_error("name", t("Type a name."))
        elif not self._is_joining:
            self._is_joining = True
            self._draw()
            try:
                await call("POST", self._route, {"name": name, "claims": fields.get("claims")})
            except Problem as problem:
                self._is_joining = False
                self._draw()
                field_error("name", _explain(problem))
                return
            if not setting("name"):
                change_setting("name", name)
            await self._enter()

    async def _enter(self) -> None:
        """Goes to the club as soon as its first page has come, or the sync has ended."""
        log = await open_club(self._invitation["club"], create=True)
        assert log is not None

        def go_in() -> None:
            log.close()
            if self.is_open:
                go_instead("clubs/" + self._invitation["club"])

        log.watch(lambda: go_in() if log.is_arriving else None)
        await sync_now()
        go_in()
