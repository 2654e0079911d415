"""`clubs/ID/settings`: the name, the links, clashes to settle, the file, and leaving."""

from __future__ import annotations

from client.clubs.season import scale_in_words
from client.clubs.storage import log_name, note_membership
from client.clubs.view import ClubView
from client.platform.chance import below
from client.platform.language import t, tn
from client.platform.net.http import full_address, spaced
from client.platform.page import spawn
from client.platform.storage.logs import refused_edits
from client.platform.transfer import share_link
from client.ui.controls import confirm, dialog, field_error, switch, text_field, tidied
from client.ui.markup import Markup, h
from client.ui.router import back
from client.ui.screen import Screen
from engine.clubs.changes import leave, renew_invite
from engine.clubs.roster import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue


class SettingsPage(Screen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw)
        self._refused = 0
        spawn(self.view.load(self._count_refused))

    async def _count_refused(self) -> None:
        refused = await refused_edits(log_name(self.view.club_id))
        self._refused = len([edit for edit, _ in refused if edit["by"] != "server"])
        self.view.refresh()

    def _draw(self) -> None:
        refused = tn(
            "The server refused {n} change from this phone, which only an organiser could make.",
            "The server refused {n} changes from this phone, which only an organiser could make.",
            self._refused,
        )
        self.show_page(
            t("Club settings"),
            self._refused > 0 and h("p.problem", refused),
            self.view.is_organiser and self._organising(),
            self.view.club.is_public
            and h("button.needs-relay", t("Share the public page"), do="share_public"),
            h(
                "section.card",
                h("h2", t("Keep a copy")),
                h(
                    "p.note",
                    t(
                        "One file holds the members, nights, seasons and results. Import "
                        "it under Clubs."
                    ),
                ),
                h("button", t("Export the club"), do="export"),
            ),
            h("button.danger", t("Leave the club"), do="ask_leave"),
            kind=".club",
        )

    def _organising(self) -> Content:
        club = self.view.club
        return [
            [self._clash(key) for key in club.clashes()],
            text_field(t("Name of the club"), "club", club.name, maxlength=LONGEST_NAME),
            h(
                "section.card.needs-relay",
                h("h2", t("Who can see it")),
                h("p.note", t("Anyone with the code {code} can join.", code=spaced(club.code))),
                h("button", t("Renew the link"), do="ask_renew"),
                switch(t("Public page"), "public", club.is_public),
                h(
                    "p.note",
                    t(
                        "Anyone with its link sees the club's name, the next night's title, date "
                        "and time, and the season table with players' names."
                    ),
                ),
                club.is_public
                and switch(t("Show the night's place too"), "public_place", club.is_place_public),
            ),
        ]

    def _clash(self, key: str) -> Markup:
        versions = [
            h(
                "button",
                scale_in_words(edit["value"])  # type: ignore[arg-type]
                if key == "club/scale"
                else str(edit["value"]) or t("Former member"),
                do="settle",
                arg=f"{key} {edit['id']}",
            )
            for edit in self.view.log.standing(key)
            if edit["value"] is not None
        ]
        heading = h("h2", t("Two people changed the same thing"))
        return h("section.card", heading, h("p.note", t("Choose the one to keep.")), versions)

    async def do_settle(self, choice: str) -> None:
        key, edit_id = choice.split(" ")
        for edit in self.view.log.history(key):
            if edit["id"] == edit_id:
                await self.view.save({key: edit["value"]})

    def changed(self, name: str, value: FieldValue) -> None:
        if name in ("public", "public_place"):
            spawn(self.view.save({"club/" + name: value}))
        elif name == "club" and tidied(value):
            spawn(self.view.save({"club/name": tidied(value)}))
        elif name == "club":
            field_error("club", t("Type a name."))

    def do_ask_renew(self, _: str) -> None:
        detail = t("The old link, code and QR code will stop working. Members stay in.")
        confirm(t("Renew the link?"), detail, t("Renew the link"), "renew")

    async def do_renew(self, _: str) -> None:
        await self.view.save(renew_invite(below))

    async def do_share_public(self, _: str) -> None:
        await share_link(full_address("#/clubs/public/" + self.view.club_id))

    async def do_export(self, _: str) -> None:
        from client.clubs.transfer import export_club

        await export_club(self.view.club_id)

    def do_ask_leave(self, _: str) -> None:
        view = self.view
        is_only = view.roster.organisers == [view.me]
        handing_over = t(
            "You are the only organiser. The longest-standing member with a phone will take over."
        )
        if not any([view.roster.has_phone(p) for p in view.roster.present() if p != view.me]):
            handing_over = t(
                "No other member has a phone, so leaving deletes the club. Export it first."
            )
        dialog(
            t("Leave the club?"),
            h(
                "form",
                h("p", t("Your results stay in the club's tables.")),
                is_only and h("p", handing_over),
                switch(t("Take my name off them"), "name_off", False),
                h("button.danger", t("Leave the club")),
                do="leave",
            ),
        )

    async def do_leave(self, fields: Fields) -> None:
        view = self.view
        await view.save(leave(view.roster, view.me, fields["name_off"]))
        note_membership(view.club_id, None)
        back()
