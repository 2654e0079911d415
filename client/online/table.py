"""An online table: its lobby, then the same table screen as offline."""

from __future__ import annotations

from browser import document, window

from client.games.house_rules import chosen_options
from client.games.names import game_name
from client.online.chat import REACTIONS, chat_panel, is_muted
from client.online.fairness import verdict, verdict_in_words
from client.online.lobby import invitation, lobby, timer_fields
from client.online.remote import RemoteTable
from client.platform.chance import random_id
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.net.identity import device_secret
from client.platform.net.problems import explain
from client.platform.page import announce, find, now, pause, spawn, toast
from client.platform.settings import change_setting, setting
from client.platform.sharing import share_link
from client.table.effects import bubble
from client.table.screen import TableScreen
from client.ui.controls import confirm, dialog, name_field, tidied
from client.ui.markup import h
from client.ui.router import go_instead, rename
from client.ui.screen import icon_button
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.ui.region import Region
    from engine.types import Json

_WAIT_BEFORE_BOTS = 12_000


class OnlineTable(TableScreen):
    """`t/CODE`, `t/CODE/tv`, `t/CODE/SEAT`; or `t/create` and `t/quick`, which become the first."""

    def open(self) -> None:
        wanted, self._manner = [*self.path, "", ""][:2]
        entry = ("join", {"code": tidy_code(wanted)})
        if wanted in ("create", "quick"):
            details = {"rules": setting("game"), "options": chosen_options()}
            entry = (wanted, {**details, **setting("table"), "name": setting("name")})
        # A big screen is a stranger to the table, even on a player's own device.
        secret = random_id() if self._manner == "tv" else device_secret()
        self.remote = RemoteTable(secret, entry, self._state_changed)
        self._opened, self._code = now(), ""
        self._chat: Region | None = None
        self._unread = False
        self._verdicts: dict[str, str | None] = {}
        self.listen(window, "offline", lambda _: self.remote.connection.restart())
        self.listen(window, "online", lambda _: self.remote.connection.restart())
        self.listen(document, "visibilitychange", self._woke)
        self.every(500, self._tick)
        self.every(3000, self._look_for_company)
        self._state_changed()
        spawn(self.remote.connect())

    def close(self) -> None:
        self.remote.connection.close()
        TableScreen.close(self)

    def _woke(self, _: Any) -> None:
        if not document.hidden and self.remote.is_connected:
            spawn(self.remote.enter())

    def _tick(self) -> None:
        if self.source is not None and "event" in self.remote.state:
            self.remote.refresh_notice()
        if self.source is not None and self.remote.deadline:
            self.parts["tools"].show(self.tools())
        elif self.source is None and self.remote.state.get("quick"):
            self._state_changed()

    def _look_for_company(self) -> None:
        if self.source is None and self.remote.state.get("quick"):
            spawn(self.remote.regroup())

    def _state_changed(self) -> None:
        remote, state = self.remote, self.remote.state
        if not self.is_open:
            return
        refusal = {"error": "removed"} if state and state["you"].get("removed") else remote.refusal
        if refusal:
            self.leave_source()
            other = h("button", t("Play online"), go="online")
            self.show_page(t("Online table"), h("p.problem", explain(refusal), role="alert"), other)
        elif not state:
            self.show_page(
                t("Online table"),
                h(
                    "p",
                    t("Not connected. Trying again…")
                    if now() - self._opened > 200
                    else t("Connecting…"),
                    role="status",
                ),
            )
        elif state["view"] is None:
            self._show_lobby(state)
        elif self.source is None:
            self.sit_at(remote)
            self.table.classList.toggle("big-screen", self._manner == "tv")
        if state and not refusal:
            self._remember(state)
        if self._chat is not None and find("dialog .chat") is not None:
            self._chat.show(chat_panel(state, remote.chat))

    def _show_lobby(self, state: Json) -> None:
        if self._manner in ("0", "1", "2", "3"):
            seat, self._manner = int(self._manner), ""
            spawn(self.do_take_seat(str(seat)))
        offline = "" if self.remote.is_connected else t("Not connected. Trying again…")
        content = lobby(state, now() - self._opened > _WAIT_BEFORE_BOTS)
        if self._manner == "tv":
            content[0] = invitation(state["code"])
        elif state["you"]["seat"] is not None:
            content.insert(
                -2, h("section.card", h("h2", t("Chat")), chat_panel(state, self.remote.chat))
            )
        self.show_page(game_name(state["rules"]), h("p.problem", offline, role="status"), content)

    def _remember(self, state: Json) -> None:
        if self._code != state["code"] and state["you"]["seat"] is not None:
            self._code = state["code"]
            rename("t/" + self._code)
            game = (state["view"] or state)["rules"]
            others = [table for table in setting("tables") if table[0] != self._code]
            change_setting("tables", [[self._code, game], *others[:3]])

    def receive(self, frame: Json) -> None:
        TableScreen.receive(self, frame)
        for event in frame["events"]:
            if event["code"] in ("chat", "reaction") and not is_muted(event["from"]):
                if event["code"] == "reaction":
                    bubble(
                        self.table,
                        self.seating,
                        event["seat"],
                        t(REACTIONS.get(event["reaction"], "…")),
                    )
                elif find("dialog .chat") is None:
                    self._unread = True
                    toast(f"{event['name']}: {event['text']}")
            elif event["code"] in ("ended", "won"):
                announce("played")
        shuffle = self.remote.state["shuffle"]
        if (
            frame["view"]["phase"] in ("between", "over")
            and shuffle["commitment"] not in self._verdicts
        ):
            self._verdicts = {shuffle["commitment"]: None}
            spawn(self._check_deal(shuffle, frame["view"]))

    async def _check_deal(self, shuffle: Json, view: Json) -> None:
        await pause(450)
        commitment = shuffle["commitment"]
        found = self._verdicts[commitment] = verdict(
            shuffle, view, self.remote.promised.get(commitment)
        )
        if found == "rigged":
            dialog(t("Warning"), verdict_in_words(found))
        if self.source is not None and find(".sheet") is not None:
            self.redraw()

    def sheet_extras(self) -> Any:
        found = self._verdicts.get(self.remote.state["shuffle"]["commitment"])
        return [verdict_in_words(found), self._offer_of_cover(), self._offer_of_a_seat()]

    def _offer_of_cover(self) -> Any:
        """For the host of a table that has chosen to wait, while it is waiting."""
        state = self.remote.state
        missing = [
            each for each in state["players"] if each.get("away") and not each.get("covered")
        ]
        is_offered = missing and not state["cover"] and self.remote.me().get("host")
        return bool(is_offered) and h("button", t("Let a bot cover"), do="cover")

    def _offer_of_a_seat(self) -> Any:
        state = self.remote.state
        if state["you"].get("waiting"):
            return h("p.note", t("You will sit down for the next match."))
        has_room = any(["id" not in player or player.get("left") for player in state["players"]])
        is_offered = has_room and not (self.remote.me() or self._manner or "event" in state)
        return is_offered and h("button.primary", t("Join the next match"), do="ask_for_seat")

    def way_on(self) -> Any:
        event = self.remote.state.get("event")
        return event and h("button.primary", t("Back to the event"), go="e/" + event)

    def tools(self) -> Any:
        deadline = self.remote.deadline
        seconds = max(0, (deadline - now() + 999) // 1000) if deadline else None
        timer = deadline and h("b.timer", seconds, role="timer", label=t("Seconds left"))
        chat = self._manner != "tv" and icon_button("chat", t("Chat"), "open_chat")
        return [timer, h("span.unread" if self._unread else "span", chat)]

    def words(self) -> str:
        is_covered = self.remote.me().get("covered")
        return t("A bot is playing for you") if is_covered else TableScreen.words(self)

    def answers(self) -> Any:
        if self.remote.me().get("covered"):
            return h("button.primary", t("I'm back"), do="come_back")
        return TableScreen.answers(self) or [self._offer_of_cover(), self._offer_of_a_seat()]

    def menu_items(self) -> Any:
        state, me = self.remote.state, self.remote.me()
        return [
            self.way_on() or invitation(state["code"]),
            me.get("host") and timer_fields(state),
            h(
                "button",
                t("Share the big-screen view"),
                do="share_link",
                arg=full_address(f"#/t/{state['code']}/tv"),
            ),
            bool(me) and h("button", t("Leave table"), do="leave"),
        ]

    def changed(self, name: str, value: Any) -> None:
        if name.startswith("mute."):
            others = [each for each in setting("muted") or [] if each != name[5:]]
            change_setting("muted", others[-50:] + ([name[5:]] if value else []))
            self._state_changed()
        elif name in ("timer", "cover", "bots"):
            spawn(self.remote.send("configure", {name: int(value) if name == "timer" else value}))
        else:
            TableScreen.changed(self, name, value)

    async def do_sit(self, fields: Json) -> None:
        change_setting("name", tidied(fields["name"]))
        await self.remote.send("sit", {"name": setting("name"), "seat": fields.get("seat")})

    async def do_take_seat(self, seat: str) -> None:
        reserved, field = self.remote.state["reserved"], find("input[name=name]")
        if reserved:
            await self.remote.send("sit", {"name": reserved[int(seat)], "seat": int(seat)})
        elif field is None or field.reportValidity():
            await self.do_sit(
                {"name": setting("name") if field is None else field.value, "seat": int(seat)}
            )

    async def do_draw(self, _: str) -> None:
        await self.remote.send("draw", {})

    def do_ask_for_seat(self, _: str) -> None:
        join = h("button.primary", t("Sit down"))
        form = h("form", name_field(setting("name"), True), join, do="wait_for_seat")
        dialog(t("Join the next match"), form)

    async def do_wait_for_seat(self, fields: Json) -> None:
        change_setting("name", tidied(fields["name"]))
        await self.remote.send("wait", {"name": setting("name")})

    async def do_cover(self, _: str) -> None:
        await self.remote.send("configure", {"cover": True})

    def do_ask_to_remove(self, seat: str) -> None:
        question = t("Remove {name}", name=self.remote.state["players"][int(seat)]["name"])
        confirm(question, t("They cannot come back to this table."), t("Remove"), "remove", seat)

    async def do_remove(self, seat: str) -> None:
        await self.remote.send("remove", {"seat": int(seat)})

    async def do_start(self, _: str) -> None:
        await self.remote.send("start", {})

    async def do_come_back(self, _: str) -> None:
        await self.remote.send("back", {})

    async def do_leave(self, _: str) -> None:
        await self.remote.send("leave", {})
        go_instead("online")

    async def do_react(self, reaction: str) -> None:
        await self.remote.send("react", {"reaction": reaction})

    async def do_chat(self, fields: Json) -> None:
        field = find("input[name=text]")
        field.value = ""  # at once, so that a second tap has nothing to send
        if not await self.remote.send("chat", {"text": fields["text"]}):
            field.value = fields["text"]

    async def do_share_link(self, address: str) -> None:
        await share_link(address)

    def do_open_chat(self, _: str) -> None:
        self._unread = False
        self.parts["tools"].show(self.tools())
        self._chat = dialog(t("Chat"), chat_panel(self.remote.state, self.remote.chat))
