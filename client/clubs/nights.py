"""`clubs/ID/nights`: those to come, and the past ones with their champions."""

from __future__ import annotations

from client.clubs.night_desks import adopt_event, open_night
from client.clubs.parts import (
    champions_line,
    day_in_words,
    link_row,
    night_heading,
    shown,
    together,
)
from client.clubs.past import read_nights
from client.clubs.storage import open_club, stored_club, today
from client.clubs.view import ClubView
from client.desk.nights import events_here, load_event, share_winners
from client.platform.dates import local_day
from client.platform.language import t, tn
from client.platform.page import spawn, toast
from client.platform.storage.digests import read_keys
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.screen import Screen, icon
from engine.clubs.club import night_in
from engine.clubs.derived import date_of, night_changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.clubs.club import Club
    from engine.clubs.types import Dated, Night


class NightsPage(Screen):
    def open(self) -> None:
        self.view = ClubView(self, self._draw, True, self._read_earlier)
        spawn(self.view.load())

    async def _read_earlier(self, club: Club) -> None:
        when = {**club.past["played"], **club.past["unplayed"]} if club.past else {}
        latest_first = sorted([f"{when[each]} {each}" for each in when], reverse=True)
        earlier: list[Dated] = []
        ids = [each.rpartition(" ")[2] for each in latest_first[: self.view.most]]
        await read_nights(self.view.log, ids, earlier.extend)
        earlier.sort(key=lambda pair: pair[0])
        self._nights = ([night for _, night in earlier] + club.nights)[::-1]
        self._ids = set(when)
        self._ids.update([night["notice"]["id"] for night in club.nights])

    def _night(self, night_id: str) -> Night | None:
        found = [night for night in self._nights if night["notice"]["id"] == night_id]
        return found[0] if found else None

    def _draw(self) -> None:
        view = self.view
        coming = view.club.coming(today())
        ids = [night["notice"]["id"] for night in coming]
        past = [night for night in self._nights if night["notice"]["id"] not in ids]
        self.show_page(
            t("Nights"),
            view.is_organiser
            and h(
                "div.row",
                h("button.primary", t("Plan a night"), go="event/" + view.club_id),
                h("button", t("Add an earlier event"), do="choose_event"),
            ),
            not view.club.nights and h("p", t("No nights yet. An organiser plans them here.")),
            coming and [h("h2", t("To come")), [self._card(night) for night in coming]],
            past
            and [h("h2", t("Past nights")), [self._card(night) for night in past[: view.most]]],
            view.more_button(len(self._ids) - len(coming)),
            kind=".club",
        )

    def _card(self, night: Night) -> Markup:
        view = self.view
        notice, finalists = night["notice"], view.club.finalist_names(night)
        night_id = notice["id"]
        players = len({member for team in night["teams"] for member in team["members"]})
        facts = [tn("{n} player", "{n} players", players)] if players else []
        if len(finalists) > 1:
            facts.append(t("Second: {names}", names=together(finalists[1])))
        return h(
            "section.card",
            night_heading(notice),
            finalists and champions_line(finalists[0]),
            facts and h("p.note", " · ".join(facts)),
            h(
                "div.row",
                finalists and h("button", t("Winners' picture"), do="picture", arg=night_id),
                view.is_organiser and h("button", t("More"), do="night_menu", arg=night_id),
                not view.is_organiser
                and notice["code"]
                and h("button", t("Open the night"), do="night", arg=night_id),
            ),
        )

    async def do_night(self, night_id: str) -> None:
        await open_night(self.view.club_id, night_id)

    def do_night_menu(self, night_id: str) -> None:
        night = self._night(night_id)
        if night is not None:
            dialog(
                night["notice"]["title"] or t("Tournament"),
                h(
                    "button.primary",
                    t("Repeat this night"),
                    go=f"event/{self.view.club_id}/{night_id}",
                ),
                h("button", t("Open the night"), do="night", arg=night_id),
                h(
                    "p.note",
                    t("Correct a result at the night's desk, and the season table follows."),
                ),
                h("button.danger", t("Take it out of the club"), do="drop", arg=night_id),
            )

    def do_picture(self, night_id: str) -> None:
        view = self.view
        night = self._night(night_id)
        if night is not None:
            teams = [[shown(name) for name in team] for team in view.club.finalist_names(night)]
            notice = night["notice"]
            share_winners(
                notice["title"] or view.club.name, notice["date"], list(enumerate(teams, 1))
            )

    async def do_drop(self, night_id: str) -> None:
        await self.view.save({"dropped/" + night_id: True})
        toast(t("To bring it back, choose Add an earlier event."))

    async def do_choose_event(self, _: str) -> None:
        view = self.view
        rows: list[Content] = []
        dropped = [key.partition("/")[2] for key in view.log.keys("dropped/")]
        nights = await read_keys(view.log.name, ["night/" + each for each in dropped])
        for night_id in dropped:
            if night := night_in(nights, night_id):
                notice = night["notice"]
                rows.append(_event_row(night_id, notice["title"], notice["date"]))
        for event in await events_here({*self._ids, *dropped}):
            if "club" not in event or event["club"]["id"] == view.club_id:
                rows.append(_event_row(event["id"], event["title"], date_of(event, local_day)))
        words = t("Its players are matched to members by name, and the others become members.")
        none = t("This phone has no other events. Import an event's file under Your nights first.")
        dialog(
            t("Add an earlier event"),
            h("p.note", words) if rows else h("p", none),
            h("div.stack", rows) if rows else h("button", t("Your nights"), go="tournament"),
        )

    async def do_add_event(self, event_id: str) -> None:
        view = self.view
        event, club = await load_event(event_id), await stored_club(view.club_id, event_id)
        if club.night(event_id) is not None:
            await view.save({"dropped/" + event_id: None})
        elif event is not None:
            await adopt_event(view.club_id, club, event)
            log = await open_club(view.club_id, night_id=event_id)
            if log is not None:
                await log.save(night_changes(club, event_id, event, local_day))


def _event_row(event_id: str, title: str, date: str) -> Markup:
    return link_row(
        icon("cup"), title or t("Tournament"), day_in_words(date), do="add_event", arg=event_id
    )
