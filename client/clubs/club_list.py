"""The clubs on this device, and the ways to a new one."""

from __future__ import annotations

from browser import window

from client.clubs.parts import badge, link_row, when_and_where
from client.clubs.storage import clubs_here, is_in, open_club
from client.me.naming import name_once, take_name
from client.platform.chance import below, random_id
from client.platform.language import t, tn
from client.platform.net.identity import author
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.ui.controls import dialog, field_error, file_button, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.recovery import offer_phrase, played_before
from client.ui.router import go
from client.ui.screen import Screen
from engine.clubs.roster import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.clubs.types import Front


class ClubList(Screen):
    def open(self) -> None:
        self._is_founding = False
        self.listen(window, "knock-arrived", lambda _: spawn(self._draw()))
        spawn(self._draw())

    async def _draw(self) -> None:
        try:
            clubs = await clubs_here()
            rows: Content = [_row(club_id, front) for club_id, front in clubs]
        except StorageError:
            rows = h("p.problem", t("The club could not be read. Try again."))
        self.show_page(
            t("Clubs"),
            h("div.stack", rows) if rows else _welcome(),
            h("button" if rows else "button.primary", t("Start a club"), do="begin"),
            h("button.needs-relay", t("Join"), go="join"),
            file_button(t("Import a club"), "file"),
            not rows and played_before(),
        )

    def do_begin(self, _: str) -> None:
        title = text_field(t("Name of the club"), "club", maxlength=LONGEST_NAME, required=True)
        start = h("button.primary", t("Start the club"), data_stay=True)
        dialog(t("Start a club"), h("form", title, name_once(), start, do="found"))

    async def do_found(self, fields: Fields) -> None:
        from engine.clubs.changes import found

        if not tidied(fields["club"]):
            field_error("club", t("Type a name."))
            return
        if self._is_founding or not take_name(fields["name"]):
            return
        self._is_founding = True
        club_id, name = "c" + random_id()[:23], tidied(fields["name"])
        try:
            log = await open_club(club_id, create=True)
            assert log is not None
            await log.save(found(tidied(fields["club"]), name, author(), below))
        finally:
            self._is_founding = False
        await offer_phrase("club")
        go("clubs/" + club_id)

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "file" and value is not None:
            from client.clubs.transfer import import_club

            spawn(import_club(value))


def _row(club_id: str, front: Front) -> Markup:
    detail = tn("{n} member", "{n} members", front["member_count"])
    if not is_in(front):
        detail = t("You are not a member")
    elif front["coming"]:
        detail = when_and_where(front["coming"][0])
    return link_row(badge(front["name"]), front["name"] or t("Club"), detail, go="clubs/" + club_id)


def _welcome() -> Markup:
    return h(
        "div.hero.club-hero.on-felt",
        h(
            "div.club-tiles",
            [tile_picture(name) for name in ("6-6", "6-3", "3-3")],
            aria_hidden="true",
        ),
        h("h2", t("The same people, month after month")),
        h("p", t("A club keeps a café's or a family's nights, season table and old scores.")),
    )
