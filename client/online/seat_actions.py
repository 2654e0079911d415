"""The taps that decide who sits where at an online table, in its lobby and during a match."""

from __future__ import annotations

from client.me.naming import name_once, take_name
from client.online.absences import has_seat_to_offer, reserved_choices, seat_choices, seat_request
from client.online.join_request import me_or_nobody
from client.online.remote import my_player
from client.online.tables import leave_table
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.ui.controls import close_dialog, confirm, dialog
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.online.remote import RemoteTable
    from client.ui.types import Fields
    from engine.online.types import State


class SeatActions(Part):
    def __init__(self, remote: RemoteTable) -> None:
        self._remote = remote

    def _state(self) -> State:
        assert self._remote.state
        return self._remote.state

    async def do_sit(self, fields: Fields) -> None:
        if take_name(fields["name"]):
            await self._remote.send("sit", me_or_nobody())

    async def do_take_seat(self, seat: str) -> None:
        reserved, me = self._state().get("reserved"), my_player(self._state())
        if reserved:
            await self._take_reserved_seat(reserved[int(seat)], int(seat))
        elif me:
            await self._remote.send(
                "sit", {**me_or_nobody(), "name": me["name"], "seat": int(seat)}
            )

    async def do_free_seat(self, seat: str) -> None:
        if self._state()["players"][int(seat)] is None:
            await self._remote.send("remove", {"seat": int(seat)})

    async def _take_reserved_seat(self, name: str, seat: int) -> None:
        try:
            await self._remote.connection.ask("sit", {**me_or_nobody(), "name": name, "seat": seat})
        except Problem as problem:
            if problem.code != "ask_the_desk":  # the page itself says that
                toast(explain(problem.reply))

    def do_claim_seat(self, _: str) -> None:
        dialog(t("Which player are you?"), h("div.stack", reserved_choices(self._state())))

    async def do_draw(self, _: str) -> None:
        await self._remote.send("draw", {})

    async def do_start(self, _: str) -> None:
        await self._remote.send("start", {})

    def do_ask_for_seat(self, _: str) -> None:
        words = t("Sit down") if has_seat_to_offer(self._state()) else t("Get in line")
        join = h("button.primary", words, data_stay=True)
        dialog(seat_request(self._state()), h("form", name_once(), join, do="wait_for_seat"))

    async def do_wait_for_seat(self, fields: Fields) -> None:
        if take_name(fields["name"]):
            close_dialog()
            await self._remote.send("wait", me_or_nobody())

    async def do_stop_waiting(self, _: str) -> None:
        await self._remote.send("unwait", {})

    def do_arrange_seats(self, _: str) -> None:
        dialog(t("Give a seat to a watcher"), h("div.stack", seat_choices(self._state())))

    async def do_give_seat(self, choice: str) -> None:
        seat, newcomer = choice.split()
        await self._remote.send("give_seat", {"seat": int(seat), "to": newcomer})

    async def do_cover(self, _: str) -> None:
        await self._remote.send("configure", {"cover": True})

    async def do_come_back(self, _: str) -> None:
        await self._remote.send("back", {})

    def do_ask_to_remove(self, seat: str) -> None:
        if player := self._state()["players"][int(seat)]:
            question = t("Remove {name}", name=player["name"])
            detail = t("They cannot come back to this table.")
            confirm(question, detail, t("Remove"), "remove", player.get("id"))

    async def do_remove(self, person: str) -> None:
        """Removes a person by id, since they may have changed seats while the question stood."""
        for seat, player in enumerate(self._state()["players"]):
            if player and player.get("id") == person:
                await self._remote.send("remove", {"seat": seat})

    async def do_leave(self, is_sure: str) -> None:
        view = self._state()["view"]
        if view and view["winner"] is None and not is_sure:
            detail = t("A bot plays your tiles, and the match goes on without you.")
            confirm(t("Leave this table?"), detail, t("Leave table"), "leave", "yes")
            return
        self._remote.connection.close()
        go_instead("online")
        if not await leave_table(self._state()["code"]):
            toast(t("No connection. You will leave the table when the signal returns."))
