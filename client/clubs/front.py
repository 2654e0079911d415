"""`clubs/ID`: a club's first page. It is drawn from a small digest, however large the club is."""

from __future__ import annotations

from browser import window

from client.clubs.invitation_sheet import InvitationSheet
from client.clubs.live import Live
from client.clubs.parts import (
    adding_up,
    champions_line,
    link_row,
    night_heading,
    season_table,
    still_arriving,
    why_out,
)
from client.clubs.storage import (
    forget_club,
    front_of,
    is_in,
    log_name,
    open_club,
    stored_club,
    today,
)
from client.clubs.view import catch_up_offline
from client.platform.language import t, tn
from client.platform.net.identity import author
from client.platform.page import after_paint, spawn
from client.platform.storage.database import StorageError
from client.platform.storage.logs import open_log
from client.ui.controls import close_dialog, confirm, dialog, dropdown
from client.ui.markup import Markup, h
from client.ui.recovery import played_before
from client.ui.router import go_instead
from client.ui.screen import Screen, icon
from engine.daily.calendar import day_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Content, Fields
    from engine.clubs.types import Front

_CHART = "M4 4v16h16M8 15l4-5 3 3 5-7"
_CALENDAR = "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4"
_SLIDERS = "M4 8h16M4 16h16M9 5v6M15 13v6"


class FrontPage(Screen):
    def open(self) -> None:
        self.club_id = self.path[0]
        self._front: Front | None = None
        self._asked = self._shown = 0
        self._log: OpenLog | None = None
        self._live = Live(self.club_id, self._draw)
        self.parts = [InvitationSheet(self.club_id)]
        self.listen(window, "knock-arrived", lambda _: spawn(self._refresh()))
        spawn(self._load())

    def close(self) -> None:
        Screen.close(self)
        if self._log is not None:
            self._log.close()

    async def _load(self) -> None:
        try:
            await self._refresh()
            await after_paint()
            self._log = await open_log(log_name(self.club_id), prefixes=["club/"])
        except StorageError:
            self.show_page(t("Clubs"), h("p.problem", t("The club could not be read. Try again.")))
            return
        if self._log is None or self._front is None:
            return
        if not self.is_open:
            self._log.close()
            return
        self._log.watch(lambda: spawn(self._refresh()))
        self._draw()
        if window.knockSite.relay:
            self.follow("club_tables", self._live.fetch_tables, 10_000)
            self.follow("boards", self._live.fetch_board, 3000)
        if is_in(self._front):
            await catch_up_offline(self.club_id)

    async def _refresh(self) -> None:
        self._asked = asked = self._asked + 1
        front = await front_of(self.club_id, self._wait)
        if asked < self._shown:  # a later reading has overtaken this one
            return
        was_in = self._front is not None and is_in(self._front)
        self._front, self._shown = front, asked
        if was_in and self.is_open and not (self._front and is_in(self._front)):
            close_dialog()
        self._draw()

    def _wait(self) -> None:
        if self._front is None and self.is_open:
            self.show_page(t("Clubs"), adding_up())

    def _draw(self) -> None:
        front = self._front
        if front is None:
            words = t("That club is not on this device. Ask a member for its link.")
            self.show_page(t("Clubs"), h("p", words), h("button", t("Your clubs"), go="clubs"))
        elif not front["name"]:
            self.show_page(t("Clubs"), h("p", t("The club will appear when this phone is online.")))
        elif not is_in(front):
            self.show_page(front["name"], self._outside(front))
        else:
            self.show_page(
                front["name"],
                self._attention(front),
                self._live.open_tables(),
                self._night(front),
                self._season(front),
                self._ways_in(front),
                self._live.start_table(),
                self._live.daily_board(front["me"]),
                self._unsent(),
                kind=".club",
            )

    def _address(self, page: str) -> str:
        return f"clubs/{self.club_id}/{page}"

    def _unsent(self) -> Content:
        log = self._log
        if log is None or not log.waiting or not window.knockSite.relay:
            return None
        if log.refusal == "over_quota":
            return h(
                "p.problem",
                t("Saved on this phone, but the server has no room for more of this club."),
            )
        return h(
            "p.note.centred", t("Saved on this phone. The others will see it once it is online.")
        )

    def _attention(self, front: Front) -> Content:
        if declined := front.get("declined"):
            seen = h("button", t("OK"), do="saw_decline", arg=front["me"])
            words = t("An organiser says you are not {regular}.", regular=declined)
            still = t("You are still a member, with your own results.")
            return h("section.card", h("p", h("b", words), " ", still, role="status"), seen)
        if front["footing"] != "organiser":
            claimed = front.get("claimed")
            return claimed and h(
                "p.note",
                t("An organiser has yet to agree that you are {regular}.", regular=claimed["name"]),
            )
        claims = tn(
            "{n} newcomer says they are a regular",
            "{n} newcomers say they are regulars",
            front["claims"],
        )
        clash = t("Two people changed the same thing")
        return [
            link_row(icon("bell"), words, t("Tap to settle it"), go=self._address(page))
            for count, words, page in (
                (front["claims"], claims, "members"),
                (front["clashes"], clash, "settings"),
            )
            if count
        ]

    def _night(self, front: Front) -> Content:
        coming = [notice for notice in front["coming"] if notice["date"] >= today()]
        last, is_organiser = front["last"], front["footing"] == "organiser"
        if last and not last["champions"] and last["notice"]["date"] == day_before(today()):
            coming = [last["notice"]]  # it has run past midnight
        if coming:
            notice = coming[0]
            return h(
                "section.card",
                h("h2", t("Tonight") if notice["date"] <= today() else t("Next night")),
                night_heading(notice),
                notice["note"] and h("p", notice["note"]),
                (is_organiser or notice["code"])
                and h("button.primary", t("Open the night"), do="night", arg=notice["id"]),
            )
        if last:
            return h(
                "section.card",
                h("h2", t("Last night played")),
                night_heading(last["notice"]),
                last["champions"] and champions_line(last["champions"]),
                is_organiser
                and h(
                    "button.primary",
                    t("Repeat this night"),
                    go=f"event/{self.club_id}/{last['notice']['id']}",
                ),
            )
        return h(
            "section.hero.club-hero.on-felt",
            icon("cup"),
            h("h2", t("Welcome, {name}", name=front["my_name"])),
            h("p", t("Nights make the season table. Tables and score pads show who is best.")),
            is_organiser
            and h("button.primary", t("Plan the first night"), go="event/" + self.club_id),
        )

    def _season(self, front: Front) -> Content:
        if front.get("is_arriving"):
            return still_arriving()
        return front["night_count"] > 0 and h(
            "section.card",
            h("h2", t("Season {n}", n=front["season"])),
            season_table(front["leaders"], front["me"], False)
            if front["leaders"]
            else h("p.note", t("The table starts with this season's first night.")),
            h("button", t("Season table"), go=self._address("season")),
        )

    def _ways_in(self, front: Front) -> Markup:
        members = tn("{n} member", "{n} members", front["member_count"])
        nights = tn("{n} night", "{n} nights", front["night_count"])
        ways = [
            ("people", members, "members"),
            (_CHART, t("Who is best"), "best"),
            (_CALENDAR, t("Nights") if front.get("is_arriving") else nights, "nights"),
            (_SLIDERS, t("Club settings"), "settings"),
        ]
        return h(
            "nav.club-ways",
            [
                h("button", icon(shape), words, go=self._address(page))
                for shape, words, page in ways
            ],
            h("button.needs-relay", icon("share"), t("Invite"), do="invite"),
            label=t("The club's pages"),
        )

    def _outside(self, front: Front) -> Content:
        refusal = self._log.refusal if self._log else None
        words = why_out(front["footing"], refusal)
        is_telling = front["footing"] == "left" and self._log and self._log.waiting and not refusal
        if is_telling and window.knockSite.relay:
            return [
                h("p", words),
                h("p.note", t("The club will be told once this phone is online.")),
            ]
        return [
            h("p", words),
            not front["footing"]
            and not refusal
            and h("button.primary", t("Say who you are"), do="who"),
            refusal == "not_member" and played_before(),
            h("button.danger", t("Delete the club from this phone"), do="ask_forget"),
        ]

    async def do_night(self, night_id: str) -> None:
        from client.clubs.night_desks import open_night  # the desk's code, which is large

        await open_night(self.club_id, night_id)

    async def do_saw_decline(self, member: str) -> None:
        log = await open_club(self.club_id)
        if log is not None:
            await log.save({"declined/" + member: None})

    async def do_who(self, _: str) -> None:
        roster = (await stored_club(self.club_id)).roster
        people = [(person, roster.name(person)) for person in roster.present()]
        done = h("button.primary", t("This is me"))
        dialog(
            t("Say who you are"), h("form", dropdown(t("Member"), "me", people, ""), done, do="be")
        )

    async def do_be(self, fields: Fields) -> None:
        log = await open_club(self.club_id)
        if log is not None:
            await log.save({"phone/" + author(): fields["me"]})
            await self._refresh()

    def do_ask_forget(self, _: str) -> None:
        detail = t("The other members keep their copies.")
        confirm(t("Delete the club from this phone?"), detail, t("Delete"), "forget")

    async def do_forget(self, _: str) -> None:
        await forget_club(self.club_id)
        go_instead("clubs")
