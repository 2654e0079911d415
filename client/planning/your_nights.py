"""The nights on this phone, and the ways to open another."""

from __future__ import annotations

from browser import window

from client.desk.boards import event_title
from client.desk.home_cards import noted_nights
from client.desk.invitation import when_in_words
from client.desk.storage import began, desk_for, desk_ids, open_desks, take_in
from client.platform.dates import date_in_words
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain, explain_rule
from client.platform.page import from_json, spawn, toast
from client.platform.storage.database import StorageError
from client.platform.transfer import file_text
from client.squads.cards import all_cards
from client.ui.controls import file_button
from client.ui.markup import Markup, h
from client.ui.recovery import played_before
from client.ui.router import go, go_instead, rename
from client.ui.screen import Screen
from engine.codes import CODE_LENGTH, tidy_code
from engine.edits.edit import stable_id
from engine.errors import RuleError
from engine.tournament.files import desk_event, require_partners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.storage import OpenDesk
    from client.platform.types import BrowserObject
    from client.ui.types import FieldValue, HomeCard

_LARGEST_FILE_MEGABYTES = 6
_PAGE = 20


def _row(title: str, detail: str, address: str) -> Markup:
    return h("button.match", h("b", title or t("Tournament")), h("small", detail), go=address)


class YourNights(Screen):
    """`tournament`, or `tournament/open/DESKCODE` from another official's QR code."""

    def open(self) -> None:
        self._desks: list[OpenDesk] | None = None
        self._of_squads: list[HomeCard] = []
        self._problem, self._most, self._has_more = "", _PAGE, False
        if self.path == ["new"]:
            go_instead("event")
            return
        self.draw()
        self.listen(window, "knock-arrived", lambda _: spawn(self._list()))
        spawn(self._list())
        if len(self.path) == 2:
            rename("tournament")  # the secret stays out of the browser's history
            spawn(self._open_code(tidy_code(self.path[1])))

    async def _list(self) -> None:
        try:
            ids = await desk_ids()
            self._desks = await open_desks(ids[: self._most], ["about/", "began"])
            cards = await all_cards()
            self._of_squads = cards[: self._most]
            self._has_more = max(len(ids), len(cards)) > self._most
        except StorageError:
            self._problem = t("This device's events cannot be read just now. Try again.")
        self.draw()

    async def do_more(self, _: str) -> None:
        self._most *= 3
        await self._list()

    def draw(self) -> None:
        desks = [
            _row(
                event_title(desk.event),
                t("Deleted by another official")
                if desk.event.get("deleted")
                else when_in_words(desk.event) or date_in_words(began(desk)),
                desk.address,
            )
            for desk in self._desks or []
        ]
        rooms = [
            _row(night["title"], date_in_words(night["date"] + "T12:00"), night["go"])
            for night in noted_nights()
            if night["go"].startswith("e/")
        ]
        squads = [_row(card["title"], card["detail"], card["go"]) for card in self._of_squads]
        is_empty = self._desks == [] and not squads
        pitch = t("One phone runs the night: sign-in, the draw, the tables and the prizes.")
        self.show_page(
            t("Your nights"),
            h("p.problem", self._problem, role="alert"),
            h("button.primary", t("Plan a night"), go="event"),
            is_empty and h("p.note.centred", pitch),
            desks and h("section.stack", h("h2", t("Nights that you run")), desks),
            squads and h("section.stack", h("h2", t("Club against club")), squads),
            self._has_more and h("button", t("Show more"), do="more"),
            rooms and h("section.stack", h("h2", t("Nights that you joined")), rooms),
            h("button.needs-relay", t("Join"), go="join"),
            file_button(t("Import an event file"), "file"),
            is_empty and played_before(),
        )

    async def _open_code(self, typed: str) -> None:
        code, key = typed[:CODE_LENGTH], typed[CODE_LENGTH:]
        try:
            reply = await call("POST", f"events/{code or 'NONE'}/desk", {"key": key})
        except Problem as problem:
            self._complain(explain(problem.reply))
        else:
            self._enter(await desk_for(key, reply["id"]))
            if reply.get("tonight"):
                toast(
                    t("This connection is not private, so the desk is yours for this night only.")
                )

    def _enter(self, desk: OpenDesk) -> None:
        if self.is_open:
            go(desk.address)

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "file" and value is not None:
            spawn(self._import(value))

    async def _import(self, file: BrowserObject) -> None:
        if file.size > _LARGEST_FILE_MEGABYTES * 2**20:
            self._complain(t("A file may be at most {n} MB.", n=_LARGEST_FILE_MEGABYTES))
            return
        try:
            event = from_json(await file_text(file))
        except Exception as error:
            self._complain(t("This is not an event file: {why}", why=str(error)[:120]))
            return
        try:
            self._enter(await self._merge(event))
        except RuleError as error:
            self._complain(explain_rule(error))

    async def _merge(self, event: object) -> OpenDesk:
        """Takes a file into its desk. One with no key goes to any desk that it made before."""
        live = event.pop("desk", None) if isinstance(event, dict) else None
        live = live if isinstance(live, dict) else {}
        key, code = [tidy_code(str(live.get(name) or "")) for name in ("key", "code")]
        checked, source, desk_id = desk_event(event), "", str(live.get("id"))
        if not key:
            require_partners(checked["rules"])
            source = stable_id(checked)
            desks = await open_desks(await desk_ids(), ["source", "key"])
            made = [(desk.key, desk.id) for desk in desks if desk.log.value("source") == source]
            key, desk_id = made[0] if made else ("", "")
        desk = await take_in(event, key, code[:12], live.get("edits") or [], desk_id)
        if source:
            await desk.write({"source": source})
        if desk.event.get("deleted"):
            await desk.write({"about/deleted": None})
        return desk

    def _complain(self, problem: str) -> None:
        self._problem = problem
        self.draw()
