"""An online table: its lobby, then the same table screen as offline."""

from __future__ import annotations

from browser import document, window

from client.games.names import game_name
from client.online.absences import (
    offer_of_a_seat,
    offer_to_arrange,
    offer_to_nudge,
    rematch_call,
    watcher_status,
)
from client.online.chat import REACTIONS, Chat, has_unread, is_in_hand, is_muted, note_read
from client.online.doubles import Doubles, doubles_choice, is_unanswered
from client.online.fairness import verdict, verdict_in_words
from client.online.join_request import forget_order, join_request_for
from client.online.lobby import (
    big_screen_button,
    big_screen_lobby,
    big_screen_ways,
    invitation,
    lobby,
)
from client.online.notices import may_offer_notices, notices_offer, turn_notices_on
from client.online.pace import SETTINGS, table_fields, terms_from, terms_note, when_choice
from client.online.remote import RemoteTable, my_player
from client.online.seat_actions import SeatActions
from client.online.strangers import Strangers, name_switch
from client.online.tables import note_my_move, stay_at_table
from client.platform.dates import short_span
from client.platform.language import N_, t
from client.platform.net.event_clock import until_it_changes
from client.platform.net.identity import device_secret
from client.platform.net.problems import explain
from client.platform.page import announce, find, now, pause, spawn, toast
from client.platform.transfer import share_link
from client.table.screen import TableScreen
from client.ui.controls import dialog, switch
from client.ui.markup import h
from client.ui.router import rename
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.online.fairness import Verdict
    from client.ui.types import Content, FieldValue
    from engine.online.types import ShownShuffle, State, TableEvent
    from engine.play.types import View

_COUNTED = {
    "yes": N_("This match counts for the club."),
    "outsider": N_("It does not count for the club: not every seat was a member's."),
    "substitute": N_("It does not count for the club: a seat changed hands."),
    "cover": N_("It does not count for the club: a bot played too long for someone."),
}
_WAIT_TO_NUDGE = 10 * 60_000
_WAIT_TO_CONNECT = 3000
_FIRST_CHECK, _LATER_CHECKS = 8000, 60_000
"""How long the relay may be silent before it is asked whether all is well."""


class OnlineTable(TableScreen):
    """The table at `t/CODE`, `t/CODE/tv` or `t/CODE/SEAT`. `t/create` and `t/quick` find a code."""

    def open(self) -> None:
        wanted, manner = [*self.path, "", ""][:2]
        self._is_big_screen = manner == "tv"
        self._wanted_seat = manner if manner in ("0", "1", "2", "3") else ""
        request = join_request_for(wanted, manner)
        stay_at_table(str(request[1].get("code")))
        self.remote = RemoteTable(device_secret(), request, self._state_changed)
        self._opened, self._code = now(), ""
        self._seats, self._chat = SeatActions(self.remote), Chat(self.remote, self._chat_changed)
        self._doubles = Doubles(self.remote)
        self.parts = [self._seats, self._chat, self._doubles, Strangers(self.remote)]
        self.listen(document, "input", self._chat.note_typing)
        self._taken_in: State | None = None
        self._verdicts: dict[str, Verdict | None] = {}
        for change in ("offline", "online"):
            self.listen(window, change, lambda _: self.remote.connection.restart())
        self.listen(document, "visibilitychange", lambda _: self._came_or_went())
        self.listen(window, "knock-synced", lambda _: self.remote.look_again())
        self._state_changed()
        spawn(self.remote.connection.open())

    def close(self) -> None:
        self.remote.connection.close()
        state = self.remote.state
        if state and state["view"]:
            me, view = my_player(state), state["view"]
            is_unseen = view["phase"] == "between" and bool(me and not me.get("ready"))
            note_my_move(state["code"], bool(view["legal"]) or is_unseen)
        TableScreen.close(self)

    def _state(self) -> State:
        assert self.remote.state
        return self.remote.state

    def _came_or_went(self) -> None:
        if not document.hidden:
            self.remote.connection.reopen()
            self._check()
        elif self.remote.state and self.remote.state.get("slow"):
            self.remote.rest()

    def _is_in_quick_lobby(self) -> bool:
        return self.source is None and bool(self.remote.state and self.remote.state.get("quick"))

    def _check(self) -> None:
        spawn(self.remote.check())
        self.later(_LATER_CHECKS, self._check)

    def _tick(self) -> None:
        if self.source is None:
            self._state_changed()
            return
        self.remote.refresh_notice()
        self.redraw_tools()
        self._plan_a_tick()

    def _plan_a_tick(self) -> None:
        """Wakes for the next thing on show that time alone will change, if there is one."""
        remote, state = self.remote, self.remote.state
        if state is None:
            waits = until_it_changes(self._opened + _WAIT_TO_CONNECT)
        else:
            waits = until_it_changes(remote.deadline, 60_000 if state.get("slow") else 1000)
            waits += until_it_changes(remote.clock)
        if waits:
            self.later(min(waits), self._tick)

    async def _look_for_company(self) -> bool:
        await self.remote.regroup()
        return True

    def _state_changed(self) -> None:
        remote, state = self.remote, self.remote.state
        if not self.is_open:
            return
        refusal = {"error": "removed"} if state and state["you"].get("removed") else remote.refusal
        if refusal:
            self.leave_source()
            other = h("button", t("Play online"), go="online")
            self.show_page(t("Online table"), h("p.problem", explain(refusal), role="alert"), other)
        elif state is None:
            is_late = now() - self._opened >= _WAIT_TO_CONNECT
            words = t("Not connected. Trying again…") if is_late else t("Connecting…")
            self.show_page(t("Online table"), h("p", words, role="status"))
        else:
            self._show(state)
        self._plan_a_tick()
        self.later(_FIRST_CHECK, self._check)
        if self._is_in_quick_lobby():
            self.follow("lobbies", self._look_for_company, 1000)
        else:
            self.unfollow("lobbies")

    def _chat_changed(self) -> None:
        self._state_changed()
        if self.source is not None:
            self.redraw_tools()

    def _show(self, state: State) -> None:
        if self._wanted_seat and state.get("reserved"):
            seat, self._wanted_seat = self._wanted_seat, ""
            if my_player(state) is None:
                spawn(self._seats.do_take_seat(seat))
        if state["view"] is None:
            self._show_lobby(state)
        elif self.source is None:
            self.sit_at(self.remote)
            self.table.classList.toggle("big-screen", self._is_big_screen)
        if self._code != state["code"] and not self._is_big_screen:
            self._code = state["code"]
            rename("t/" + self._code)
            forget_order()
        self._chat.refresh(state)

    def _show_lobby(self, state: State) -> None:
        offline = "" if self.remote.is_connected else t("Not connected. Trying again…")
        if self._is_big_screen:
            content = big_screen_lobby(state)
        else:
            note_read(state, self.remote.chat)
            self._doubles.answer_as_usual(state)
            content = lobby(state, self._chat.panel(state))
        for event in self._new_events(state):
            if event["code"] == "reaction" and not is_muted(event["from"]):
                speaker = state["players"][event["seat"]]
                toast(f"{speaker and speaker['name']}: {t(REACTIONS.get(event['reaction'], '…'))}")
        self.show_page(game_name(state["rules"]), h("p.problem", offline, role="status"), content)

    def _new_events(self, state: State) -> list[TableEvent]:
        is_new, self._taken_in = state is not self._taken_in, state
        return state["events"] if is_new else []

    def frame_shown(self) -> None:
        TableScreen.frame_shown(self)
        state = self._state()
        for event in self._new_events(state):
            self._take_in(event)
        view, shuffle = state["view"], state["shuffle"]
        is_over = view and view["phase"] in ("between", "over")
        if view and shuffle and is_over and shuffle["commitment"] not in self._verdicts:
            self._verdicts = {shuffle["commitment"]: None}
            spawn(self._check_deal(shuffle, view))

    def _take_in(self, event: TableEvent) -> None:
        if event["code"] == "ended" or event["code"] == "won":
            announce("played")
        elif event["code"] == "reaction" and not is_muted(event["from"]):
            self.say(event["seat"], t(REACTIONS.get(event["reaction"], "…")))
        elif event["code"] == "nudge" and self._state()["you"]["seat"] in event["seats"]:
            self.say(event["seat"], t("Your move!"))
        elif (
            event["code"] == "chat" and not is_muted(event["from"]) and find("dialog .chat") is None
        ):
            toast(f"{event['name']}: {event['text']}")

    async def _check_deal(self, shuffle: ShownShuffle, view: View) -> None:
        await pause(450)
        commitment = shuffle["commitment"]
        found = verdict(shuffle, view, self.remote.promised.get(commitment))
        self._verdicts[commitment] = found
        if found == "rigged" and self.is_open:
            dialog(t("Warning"), verdict_in_words(found))
        if self.source is not None and find(".sheet") is not None:
            self.redraw()

    def _offers(self) -> Content:
        state = self._state()
        if self._is_big_screen or not self.remote.is_connected:
            return None
        # Not at once: it would appear under the finger that has just knocked.
        waited = now() + 1000 * state["timer"] - (self.remote.deadline or now())
        nudge = offer_to_nudge(state) if self.remote.deadline and waited > _WAIT_TO_NUDGE else None
        return [offer_to_arrange(state) or nudge, offer_of_a_seat(state)]

    def sheet_extras(self) -> Content:
        if self.remote.missed_hand is not None:
            return h("p.note", t("This hand ended while you were away, and the next has begun."))
        state = self._state()
        shuffle, counted = state["shuffle"], state.get("counted")
        found = self._verdicts.get(shuffle["commitment"]) if shuffle else None
        news = rematch_call(state) or self._watcher_status()
        return [
            news and h("p", h("b", news)),
            counted and h("p", t(_COUNTED[counted])),
            is_unanswered(state) and doubles_choice(state),
            verdict_in_words(found),
            self._offers(),
        ]

    def _watcher_status(self) -> str:
        return "" if self._is_big_screen else watcher_status(self._state())

    def exit_button(self) -> Content:
        event = self._state().get("event")
        return event and h("button.primary", t("Back to the event"), go="e/" + event)

    def tools(self) -> Content:
        timer = None
        if self.remote.deadline:
            left = max(0, self.remote.deadline - now())
            shown = short_span(left) if self._state().get("slow") else (left + 999) // 1000
            timer = h("b.timer", shown, role="timer", label=t("Time left"))
        is_unread = has_unread(self._state(), self.remote.chat)
        chat = not self._is_big_screen and icon_button("chat", t("Chat"), "open_chat")
        return [timer, h("span.unread" if is_unread else "span", chat)]

    def _is_covered(self) -> bool:
        me = my_player(self._state())
        return bool(me and me.get("covered"))

    def words(self) -> str:
        view = self.frame["view"]
        if self._is_covered():
            return t("A bot is playing for you")
        words = TableScreen.words(self)
        if view["phase"] == "keep" and not view["legal"] and self._state().get("slow"):
            names = [self.frame["players"][seat]["name"] for seat in view["awaited"]]
            words = t("Waiting for {names}", names=", ".join(names))
        return ". ".join([part for part in (words, self._watcher_status()) if part])

    def answers(self) -> Content:
        if self._is_covered():
            return h("button.primary", t("I'm back"), do="come_back")
        state, view = self._state(), self.frame["view"]
        if view["legal"]:
            is_answered = (
                view["phase"] == "keep" and state.get("slow") and "doubles" in state["you"]
            )
            return None if is_answered else TableScreen.answers(self)
        is_useful = state.get("slow") and my_player(state) and may_offer_notices()
        bell = (
            icon_button("bell", t("Tell me when it is my move"), "notices") if is_useful else None
        )
        return [TableScreen.answers(self), self._offers(), bell]

    def concede_advice(self) -> str:
        state = self._state()
        if state.get("slow"):
            return t("To carry on later, just close the app.")
        if "event" in state:
            return t("The desk records it as a forfeit.")
        return t("To let the others play on, choose Leave table, and a bot takes your seat.")

    def menu_items(self) -> Content:
        state = self._state()
        me = my_player(state)
        if me is None:
            return [self.exit_button() or invitation(state["code"]), big_screen_button()]
        fields = h("div.stack", when_choice(state), table_fields(state))
        settings = h("details.card.terms", h("summary", t("Table settings")), fields)
        is_private = "event" not in state and not state["quick"]
        return [
            terms_note(state),
            self.exit_button(),
            offer_to_arrange(state),
            offer_to_nudge(state),
            switch(t("Knock for me"), "knock_for_me", state["you"].get("knock_for_me")),
            doubles_choice(state),
            not is_in_hand(state) and name_switch(state),
            notices_offer() if state.get("slow") else None,
            settings if me.get("host") and is_private else None,
            is_private and h("details.card", h("summary", t("Invite")), invitation(state["code"])),
            h("div.row", big_screen_button(), h("button.quiet", t("Leave table"), do="leave")),
        ]

    def changed(self, name: str, value: FieldValue) -> None:
        if name in SETTINGS:
            spawn(self._change("configure", terms_from(name, value)))
        elif name == "knock_for_me":
            spawn(self._change(name, {"on": value}))
        else:
            TableScreen.changed(self, name, value)

    async def _change(self, name: str, message: dict[str, object]) -> None:
        """Sends a changed setting. The fields are redrawn if it is refused, or brings others."""
        was_slow = self._state().get("slow")
        if await self.remote.send(name, message) and self._state().get("slow") == was_slow:
            return
        if self.source is None:
            self.region.forget()
            self._state_changed()
        elif find("dialog") is not None:
            self._reopen_menu(name == "configure")

    def _reopen_menu(self, shows_settings: bool) -> None:
        self.do_menu("")
        if shows_settings and (settings := find("dialog details.terms")) is not None:
            settings.open = True
            settings.scrollIntoView()

    async def do_notices(self, _: str) -> None:
        await turn_notices_on()
        self._state_changed()
        if self.source is not None:
            self.redraw()

    async def do_nudge(self, _: str) -> None:
        if reply := await self.remote.send("nudge", {}):
            players = enumerate(self._state()["players"])
            here = [seat for seat, player in players if player and not player.get("away")]
            told = [seat for seat in reply["nudged"] if seat in here + reply["pushed"]]
            unheard = t("They get no notices, so send them the link to this table.")
            toast(t("Nudged") if told else unheard)

    def do_big_screen(self, _: str) -> None:
        dialog(t("Show on a big screen"), big_screen_ways(self._state()["code"]))

    async def do_share_link(self, address: str) -> None:
        await share_link(address)
