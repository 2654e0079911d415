"""An event as the room sees it: a player's phone, or the projector."""

from __future__ import annotations

from browser import window

from client.desk.boards import (
    event_title,
    pairing_card,
    round_names,
    shown_matches,
    standings_table,
    team_label,
    until_clocks_change,
    winners,
)
from client.desk.diagrams import diagrams
from client.desk.feed import Feed, event_time
from client.desk.home_cards import move_night
from client.desk.invitation import particulars, passing_on, room_link, save_calendar, signpost
from client.desk.my_place import MyPlace
from client.desk.projector import fit_projector
from client.games.names import game_name
from client.games.options import differences
from client.platform.language import t, tn
from client.platform.net.problems import explain
from client.platform.transfer import share_link
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.codes import tidy_code
from engine.tournament.about import system_of
from engine.tournament.event import active_teams, latest_matches
from engine.tournament.ledger import is_over
from engine.tournament.people import coming

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.tournament.types import Event, EventMatch


def _names(title: str, names: list[str]) -> Content:
    return names and [h("h2", title), h("ul.name-list", [h("li", name) for name in names])]


def _round_board(event: Event, matches: list[EventMatch]) -> Content:
    cards = [pairing_card(event, match, event_time()) for match in matches]
    return [h("h2", round_names(event)[-1]), h("div.pairings", cards)]


def _main_board(event: Event) -> Content:
    if is_over(event):
        return winners(event)
    if event["rounds"]:
        return _round_board(event, shown_matches(event, -1))
    if event["teams"]:
        cards = [h("div.card.team", team_label(event, team)) for team in active_teams(event)]
        return [h("h2", t("The teams")), h("div.teams.drawing", cards)]
    expected, queue = [[person["name"] for person in people] for people in coming(event)]
    return [
        _names(tn("{n} player", "{n} players", len(event["players"])), event["players"]),
        _names(f"{t('Coming')} ({len(expected)})", expected),
        _names(f"{t('Waiting list')} ({len(queue)})", queue),
        not event["people"] and h("p.note", t("Nobody is on the list yet.")),
    ]


class Room(Screen):
    """`e/CODE`, or `e/CODE/projector`."""

    def open(self) -> None:
        self.code = tidy_code(self.path[0] if self.path else "") or "NONE"
        self.feed, self._is_projector = Feed(), self.path[1:] == ["projector"]
        self._my_place = MyPlace(self.code, self.feed, self.draw)
        self.parts = [self._my_place]
        self.show_page(t("Tournament"))
        self.listen(window, "resize", lambda _: fit_projector())
        subject, gap = ("projector", 300) if self._is_projector else ("room", 3000)
        self.follow(f"{subject}/{self.code[:12]}", self._refresh, gap)

    async def _refresh(self) -> bool:
        if await self.feed.refresh(self.code):
            problem = self.feed.problem
            if problem and problem.code == "new_code" and self.is_open:
                address = "e/" + problem.reply["new_code"]
                move_night("e/" + self.code, address)
                go_instead("/".join([address, *self.path[1:]]))
            else:
                self.draw()
        return self.feed.is_answered

    def draw(self) -> None:
        event, failure = self.feed.event, self.feed.problem
        problem = h("p.problem", failure and explain(failure.reply), role="status")
        if event is None:
            self.show_page(t("Tournament"), problem)
            return
        drawn = diagrams(event)
        main = [_main_board(event), drawn[:1] if self._is_projector else None]
        side: list[Content] = [
            bool(event["rounds"]) and standings_table(event),
            not self._is_projector and drawn,
            h(
                "div",
                h("b", game_name(event["rules"])),
                differences(event["rules"], event["options"]),
            ),
        ]
        if self._is_projector and drawn and system_of(event) == "knockout" and not is_over(event):
            # With no standings to show, the bracket has the wide column to itself.
            tables = [match for match in latest_matches(event) if len(match["teams"]) == 2]
            main, side[0] = [drawn], _round_board(event, tables)
        about: Content = not event["teams"] and h("section.stack", particulars(event))
        if self._is_projector:
            invitation = not is_over(event) and signpost(event)
            (main if event["rounds"] and not drawn else side).append(invitation)
        else:
            about = [
                about,
                self._my_place.content(event),
                not event["teams"] and passing_on(event, False),
            ]
        self.show_page(
            event_title(event),
            problem,
            about,
            h("div.boards", h("section.stack", main), h("section.stack", side)),
            kind=".projector" if self._is_projector else ".room",
        )
        fit_projector()
        self.later(until_clocks_change(), self.draw)

    async def do_share_night(self, _: str) -> None:
        if self.feed.event is not None:
            await share_link(room_link(self.feed.event))

    def do_save_calendar(self, _: str) -> None:
        if self.feed.event is not None:
            save_calendar(self.feed.event)
