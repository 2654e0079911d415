"""At a quick table: showing my name, and blocking someone."""

from __future__ import annotations

from client.me.naming import ask_name
from client.me.player import my_player
from client.online.tables import leave_table
from client.platform.language import t
from client.platform.page import find, spawn, toast
from client.ui.controls import confirm, switch
from client.ui.markup import Markup, h
from client.ui.router import go_instead
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.online.remote import RemoteTable
    from client.ui.types import FieldValue
    from engine.online.types import State


def name_switch(state: State) -> Markup | None:
    you = state["you"]
    if "alias" not in you or you["seat"] is None:
        return None
    label = t("Show my name to those who show theirs")
    note = t("To everyone else you are {alias}.", alias=you["alias"])
    return h("div", switch(label, "show_name", you.get("shows_name")), h("p.note", note))


class Strangers(Part):
    def __init__(self, remote: RemoteTable) -> None:
        self._remote = remote

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "show_name":
            spawn(self._show_name(value))

    async def _show_name(self, is_on: bool) -> None:
        may_send = not is_on or await ask_name()
        message: dict[str, object] = {"on": True, **my_player()} if is_on else {"on": False}
        if not may_send or await self._remote.send("show_name", message) is None:
            box = find("input[name=show_name]")
            if box is not None:
                box.checked = not is_on

    def do_ask_to_block(self, stranger: str) -> None:
        for player in self._remote.state["players"] if self._remote.state else []:
            if player and player.get("id") == stranger:
                detail = t("You leave this table, and are never matched with them again.")
                question = t("Block {name}?", name=player["name"])
                confirm(question, detail, t("Block"), "block_stranger", stranger)

    async def do_block_stranger(self, stranger: str) -> None:
        state = self._remote.state
        if state and await self._remote.send("block", {"id": stranger}):
            go_instead("online/quick")
            toast(t("Blocked. You will not be matched with them again."))
            await leave_table(state["code"])
