"""Starting a tournament night, or going back to one."""

from __future__ import annotations

from client.desk.keeping import add_desk, list_desks
from client.games.house_rules import RulesScreen, chosen_options
from client.history.labels import when
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain, explain_rule
from client.platform.page import from_json, spawn
from client.platform.settings import change_setting, setting
from client.platform.sharing import decoded
from client.ui.controls import file_button, text_field
from client.ui.markup import h
from client.ui.router import go, go_instead
from engine.codes import CODE_LENGTH, tidy_code
from engine.errors import RuleError
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_LARGEST_FILE_MEGABYTES = 2


class Tournament(RulesScreen):
    def open(self) -> None:
        self._desks: list[list[str]] = []
        self._problem = ""
        self._usual_game = setting("game")
        if self.path:
            change_setting("game", "cafe")
        self.draw()
        spawn(self._list())

    def close(self) -> None:
        change_setting("game", self._usual_game)
        RulesScreen.close(self)

    async def _list(self) -> None:
        self._desks = await list_desks()
        self.draw()

    def draw(self) -> None:
        if self.path:
            games = [game for game in GAMES if max(GAMES[game].sides) == 1]
            title = text_field(t("Name of the event"), "title", t("Domino night"), maxlength=60)
            start = h("div.dock", h("button.primary", t("Start signing in")))
            self.show_page(
                t("New event"), h("form", title, self.rules_fields(games), start, do="create")
            )
            return
        desks = [
            h(
                "button.match",
                h("b", title or t("Tournament")),
                h("small", when(began)),
                go="desk/" + desk_id,
            )
            for desk_id, title, began in self._desks
        ]
        joined = [
            h("button.match", h("b", title or t("Tournament")), h("small", name), go="e/" + code)
            for code, title, name in setting("events")
        ]
        code = text_field(
            t("Event code or desk code"), "code", required=True, autocapitalize="characters"
        )
        self.show_page(
            t("Tournament"),
            h("button.primary.huge", t("New event"), go="tournament/new"),
            h("div.stack", desks, joined),
            h("form.row.needs-relay", code, h("button", t("Open")), do="open_code"),
            file_button(t("Import an event file"), "file"),
            h("p.problem", self._problem, role="alert"),
        )

    async def do_create(self, fields: Json) -> None:
        event = {
            "title": fields["title"].strip(),
            "teams": [],
            "rules": setting("game"),
            "options": chosen_options(),
        }
        go_instead("desk/" + await add_desk(event))

    async def do_open_code(self, fields: Json) -> None:
        typed = tidy_code(fields["code"])
        code, key = typed[:CODE_LENGTH], typed[CODE_LENGTH:]
        if not key:
            go("e/" + code)
            return
        try:
            reply = await call("POST", f"events/{code}/desk", {"key": key})
        except Problem as problem:
            self._complain(explain(problem.reply))
        else:
            go("desk/" + await add_desk(reply["event"], code=code, key=key))

    def changed(self, name: str, value: Any) -> None:
        if name == "file" and value is not None:
            spawn(self._import(value))
        RulesScreen.changed(self, name, value)

    async def _import(self, file: Any) -> None:
        if file.size > _LARGEST_FILE_MEGABYTES * 2**20:
            self._complain(t("A file may be at most {n} MB.", n=_LARGEST_FILE_MEGABYTES))
            return
        try:
            event = from_json(decoded(await file.arrayBuffer()))
        except Exception as error:
            self._complain(t("This is not an event file: {why}", why=str(error)[:120]))
            return
        live = event.pop("desk", None) if isinstance(event, dict) else None
        claim = {}
        if isinstance(live, dict) and live.get("code"):
            claim = {
                "code": tidy_code(str(live["code"])),
                "key": str(live.get("key")),
                "is_imported": True,
            }
        try:
            go("desk/" + await add_desk(event, **claim))
        except RuleError as error:
            self._complain(explain_rule(error))

    def _complain(self, problem: str) -> None:
        self._problem = problem
        self.draw()
