"""What a pad needs only now and then: names, the target, followers and crossed-out lines."""

from __future__ import annotations

from client.games.options import differences
from client.pad.labels import side_names
from client.pad.paper import entry_in_words
from client.platform.chance import random_id
from client.platform.language import t
from client.platform.net.http import full_address
from client.platform.net.identity import author
from client.platform.net.problems import explain
from client.platform.sync.schedule import sync_now
from client.platform.transfer import share_link
from client.ui.controls import (
    close_dialog,
    confirm,
    dialog,
    field_error,
    number_field,
    text_field,
    tidied,
)
from client.ui.markup import h
from client.ui.qr import qr_code
from client.ui.screen import Part
from engine.errors import RuleError
from engine.pad.changes import name_all, retarget, strike

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.pad.my_side import MySide
    from client.pad.storage import Pad
    from client.pad.types import Change
    from client.ui.types import Content, Fields

_LONGEST_NAME = 24


class Menu(Part):
    def __init__(self, pad: Pad, change: Change, my_side: MySide) -> None:
        self._pad, self._change, self._my_side = pad, change, my_side

    def do_menu(self, _: str) -> None:
        sheet, names = self._pad.sheet(), self._pad.names()
        is_kept_here = self._pad.is_kept_here()
        is_own, is_on = is_kept_here and not sheet.event, is_kept_here and not sheet.is_over
        struck = [
            h(
                "div.rules-line",
                h("s", entry_in_words(line.entry, sheet.rules, names)),
                is_kept_here and h("button", t("Put back"), do="put_back", arg=line.id),
            )
            for line in sheet.lines
            if line.is_struck
        ]
        concessions = [
            h("button", t("Conceded by {side}", side=name), do="ask_to_concede", arg=side)
            for side, name in enumerate(names if is_on and len(names) == 2 else [])
        ]
        dialog(
            t("This pad"),
            is_own
            and h(
                "div.row",
                h("button", t("Change the names"), do="names"),
                h("button", t("Change the target"), do="target"),
            ),
            self._my_side.button(),
            h("div", h("h3", t("House rules")), differences(sheet.rules.id, sheet.rules.options)),
            bool(struck) and h("div.stack", h("h3", t("Crossed out")), struck),
            bool(concessions) and [h("h3", t("End the match early")), h("div.row", concessions)],
            is_on and sheet.event and call_time_button(sheet.leader() is None),
        )

    def do_names(self, _: str) -> None:
        sheet = self._pad.sheet()
        rules = sheet.rules
        usual = side_names(rules, [""] * rules.seat_count, [])

        def field(label: str, name: str, value: str) -> Content:
            return text_field(label, name, value, maxlength=_LONGEST_NAME)

        players = [
            field(t("Player {n}", n=seat + 1), f"player{seat}", name)
            for seat, name in enumerate(sheet.players)
        ]
        sides = [
            h(
                "div.card",
                field(usual[side], f"side{side}", name),
                [players[seat] for seat in rules.seats_of(side)],
            )
            for side, name in enumerate(sheet.side_names)
        ]
        note = h("p.note", t("Any of these may be left empty. Players go in the order of play."))
        fields = h("div.row.sides", sides) if rules.has_partners else players
        dialog(t("Names"), h("form", fields, note, h("button.primary", t("Save")), do="rename"))

    async def do_rename(self, fields: Fields) -> None:
        sheet = self._pad.sheet()
        players = [tidied(fields[f"player{seat}"]) for seat in range(len(sheet.players))]
        sides = [tidied(fields.get(f"side{side}", "")) for side in range(len(sheet.side_names))]
        await self._change(name_all(players, sides))

    def do_target(self, _: str) -> None:
        rules = self._pad.sheet().rules
        field = number_field(t("Play to"), "target", rules.target, 1, 10**4, required=True)
        save = h("button.primary", t("Save"), data_stay=True)
        dialog(t("Change the target"), h("form", field, save, do="retarget"))

    async def do_retarget(self, fields: Fields) -> None:
        typed = fields["target"]
        try:
            changes = retarget(self._pad.sheet(), int(typed) if typed.isdigit() else typed)
        except RuleError as error:
            low, high = error.params["low"], error.params["high"]
            field_error("target", t("Choose a whole number from {a} to {b}.", a=low, b=high))
            return
        close_dialog()
        await self._change(changes)

    async def do_put_back(self, line_id: str) -> None:
        lines = [line for line in self._pad.sheet().lines if line.id == line_id]
        await self._change(strike(lines[0], False))

    def do_ask_to_concede(self, side: str) -> None:
        detail = t("That is a loss for {side}.", side=self._pad.names()[int(side)])
        confirm(t("End the match now?"), detail, t("End the match"), "concede", side)

    async def do_concede(self, side: str) -> None:
        await self._change({"ended": {"by": "concession", "side": int(side)}})

    def do_ask_to_call_time(self, _: str) -> None:
        detail = t("Finish the hand first. The higher total wins the match.")
        confirm(t("End the match now?"), detail, t("Send"), "call_time")

    async def do_call_time(self, _: str) -> None:
        await self._change({"ended": {"by": "clock"}})

    async def do_share(self, _: str) -> None:
        """Shows the pad's QR code, once the server has the sheet that it leads to."""
        pad, log = self._pad, self._pad.log
        panel = dialog(t("Follow this pad"), h("p", t("Connecting…"), role="status"))
        if not log.key and not log.is_apart and not pad.sheet().event:
            await pad.save({"scorer": author()})
            await log.share(random_id())
        is_connected = await sync_now()
        await log.tell_if_changed()
        if log.is_apart:
            panel.show(h("p.problem", explain({"error": "apart"}), role="alert"))
            return
        if is_connected and not log.live_keys and not pad.sheet().event:
            await log.share(random_id())
            is_connected = await sync_now()
        if not is_connected:
            panel.show(h("p.problem", t("No connection to the server."), role="alert"))
            return
        if not log.live_keys:  # only an event's desk can give its table a new code
            panel.show(h("p.problem", explain({"error": "old_code"}), role="alert"))
            return
        if pad.sheet().event:
            words = t("Every phone that scans this writes on the same sheet.")
        else:
            words = t("Whoever scans this sees the score as it changes, and can take it over.")
        link = full_address(f"#/pad/{pad.id}/follow/{log.live_keys[0]}")
        send = h("button", t("Send the link"), do="send_link", arg=link, data_stay=True)
        code = qr_code(link, t("QR code for {link}", link=link))
        panel.show(h("div.following", code, h("p", words), send))

    async def do_send_link(self, link: str) -> None:
        await share_link(link)

    async def do_take_over(self, _: str) -> None:
        await self._pad.save({"scorer": author()})
        await self._change({})


def call_time_button(is_level: bool) -> Content:
    if is_level:
        return h("p.note", t("The totals are level, so if time is up, play one more hand."))
    return h("button", t("Time is up: send the score to the desk"), do="ask_to_call_time")
