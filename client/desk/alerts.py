"""What needs an official now, shown above every tab."""

from __future__ import annotations

from client.desk.boards import round_names
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t
from client.platform.net.http import call
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from engine.tournament.clashes import clashes_in, earlier_values
from engine.tournament.event import is_pending, latest_matches
from engine.tournament.imports import MOST_DESK_EDITS
from engine.tournament.rounds import give_tokens
from engine.tournament.teams import can_seat_latecomers, seat_latecomers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.desk.types import Host
    from client.ui.types import Content
    from engine.tournament.replay import Replay
    from engine.tournament.types import Choice, Clash, SeatRequest

_MOST_EARLIER = 40


class Alerts(Tab):
    def __init__(self, screen: Host) -> None:
        Tab.__init__(self, screen)
        self._requests: list[SeatRequest] = []
        self._earlier: list[Choice] = []
        self._clashes: list[Clash] = []
        self._examined: Replay | None = None

    def content(self) -> Content:
        unsaved = t("This device cannot save. Export the event before you close the app.")
        return [
            not self.screen.desk.is_saved and h("p.problem", unsaved),
            self.event["revision"] > 0.9 * MOST_DESK_EDITS
            and h("p.problem", t("This event is close to its limit of changes. Export it now.")),
            self._first_clash(),
            self._disputes(),
            [self._request(request) for request in self._requests[:3]],
            self._latecomers(),
        ]

    def clashes(self) -> list[Clash]:
        replay = self.screen.desk.replay
        if replay is not self._examined:
            self._examined, self._clashes = replay, clashes_in(replay)
        return self._clashes

    def _first_clash(self) -> Markup | None:
        if not self.clashes():
            return None
        from client.desk.clashes import clash_card

        return clash_card(self.screen.desk.replay, self._clashes[0], len(self._clashes) - 1)

    def do_earlier(self, _: str) -> None:
        from client.desk.clashes import earlier_versions

        self._earlier = earlier_values(self.screen.desk.replay, _MOST_EARLIER)
        dialog(t("Earlier versions"), earlier_versions(self.screen.desk.replay, self._earlier))

    async def do_settle(self, chosen: str) -> None:
        from client.desk.clashes import choice_id

        offered = [*(self._clashes[0]["choices"] if self._clashes else []), *self._earlier]
        for choice in [choice for choice in offered if choice_id(choice) == chosen][:1]:
            await self.screen.desk.write(choice["changes"])
            await self.change(lambda event: give_tokens(event, below))

    def _disputes(self) -> Content:
        """Lists the results to settle, even in rounds that nobody is looking at."""
        return [
            h(
                "button.danger",
                t("{round}, table {n}: a result to settle", round=name, n=match["table"]),
                do="show_round",
                arg=str(index),
            )
            for index, name in enumerate(round_names(self.event))
            for match in self.event["rounds"][index]
            if match.get("disputed")
        ]

    def _latecomers(self) -> Markup | None:
        """Offers to seat those who wait, since nobody's own phone puts them in a team."""
        if not can_seat_latecomers(self.event):
            return None
        words = t("Waiting for a team: {names}", names=", ".join(self.event["players"][:8]))
        place = h("button.primary", t("Give them a place"), do="seat_latecomers")
        return h("div.card.asking", h("p", words), place)

    async def do_seat_latecomers(self, _: str) -> None:
        self.screen.tab, waiting = "players", list(self.event["players"])
        await self.change(lambda event: seat_latecomers(event, below))
        self.say_where(waiting)

    async def collect_requests(self) -> bool:
        """Fetches the requests for seats, and returns whether they have changed."""
        before, event = self._requests, self.event
        # A table that is open may ask, even after play in the app has been turned off.
        is_open = any(["online" in match and is_pending(match) for match in latest_matches(event)])
        try:
            reply = (event.get("in_app") or is_open) and await call(
                "GET", f"events/{event['code']}/seats"
            )
        except Problem:
            reply = None
        self._requests = reply["requests"] if reply else []
        return self._requests != before

    def _request(self, request: SeatRequest) -> Markup:
        words = t(
            "A phone asks for {name}'s seat at table {table}. Check that it is theirs.", **request
        )
        which = f"{request['online']} {request['id']}"
        warning = t("{name} already has a phone here. This one would shut it out.", **request)
        approve = "button.danger" if request["replaces"] else "button.primary"
        return h(
            "div.card.asking",
            h("p", words),
            request["replaces"] and h("p.problem", warning),
            h(
                "div.row",
                h("button", t("Refuse"), do="answer_request", arg=which + " no"),
                h(approve, t("Let them sit"), do="answer_request", arg=which + " yes"),
            ),
            data_arg=which,
        )

    async def do_answer_request(self, answer: str) -> None:
        online, asking, word = answer.split(" ")
        message = {"online": online, "id": asking, "approve": word == "yes"}
        try:
            await call("POST", f"events/{self.event['code']}/seats", message)
        except Problem as problem:
            toast(explain(problem.reply))
        await self.collect_requests()
        self.screen.draw()
