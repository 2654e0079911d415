"""What a table looks like before its match starts."""

from __future__ import annotations

from client.games.house_rules import differences
from client.games.names import levels
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.settings import setting
from client.ui.controls import choice, name_field, switch
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.qr import qr_code
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def timer_fields(settings: Json) -> list[Markup]:
    timers = [(0, t("Off"))] + [(n, t("{n} s", n=n)) for n in (20, 45, 90)]
    cover = t("A bot covers for anyone who is away or out of time")
    return [
        choice(t("Turn timer"), "timer", timers, settings["timer"]),
        switch(cover, "cover", settings["cover"]),
    ]


def invitation(code: str) -> Markup:
    address = full_address("t/" + code)
    words = h(
        "div",
        h("span.note", t("Table code")),
        h("b.code", spaced(code)),
        h("button", t("Share link"), do="share_link", arg=address),
    )
    return h("div.invitation.card", words, qr_code(address, t("QR code for {link}", link=address)))


def lobby(state: Json, offer_bots: bool) -> list[Any]:
    my_seat = state["you"]["seat"]
    is_host = my_seat is not None and bool(state["players"][my_seat].get("host"))
    is_private = not state["quick"] and not state["reserved"]
    sit_down = h(
        "form.card", name_field(setting("name"), True), h("button.primary", t("Sit down")), do="sit"
    )
    content: list[Any] = [
        my_seat is None and None in state["players"] and sit_down,
        my_seat is not None and is_private and invitation(state["code"]),
        _seats(state, is_host and is_private),
        differences(state["rules"], state["options"]),
    ]
    if is_host and is_private:
        content += [
            h("button", t("Draw partners at random"), do="draw"),
            choice(t("Bots for empty seats"), "bots", levels(), state["bots"]),
            timer_fields(state),
        ]
    elif state["timer"]:
        content.append(h("p.note", t("{n} seconds a turn.", n=state["timer"])))
    content.append(my_seat is not None and h("button.quiet", t("Leave table"), do="leave"))
    return [*content, h("div.dock", _next_step(state, is_host and is_private, offer_bots))]


def _next_step(state: Json, may_start: bool, offer_bots: bool) -> Any:
    if may_start:
        return h("button.primary", t("Start"), do="start")
    if not state["quick"]:
        return h("p.waiting-for", t("Waiting for the match to start"), role="status")
    bots = offer_bots and h("button.primary", t("Fill the seats with bots"), do="start")
    return [h("p.waiting-for", t("Looking for players"), role="status"), bots]


def _seats(state: Json, may_remove: bool) -> Markup:
    sides = GAMES[state["rules"]].sides
    groups = []
    for side in range(max(sides) + 1):
        seats = [_seat(state, seat, may_remove) for seat in range(4) if sides[seat] == side]
        title = len(seats) > 1 and h("h2", t("Team {n}", n=side + 1))
        groups.append(h("div.card", title, seats))
    return h("div.teams", groups)


def _seat(state: Json, seat: int, may_remove: bool) -> Markup:
    player = state["players"][seat]
    if player is None:
        words = state["reserved"][seat] if state["reserved"] else t("Sit here")
        return h("button.empty-seat", words, do="take_seat", arg=seat)
    is_me = seat == state["you"]["seat"]
    marks = [(is_me, t("You")), (player.get("host"), t("Host")), (player.get("away"), t("Away"))]
    remove = h(
        "button.quiet",
        "✕",
        label=t("Remove {name}", name=player["name"]),
        do="ask_to_remove",
        arg=seat,
    )
    return h(
        "div.sitter",
        face(player, seat, player["name"]),
        h("span", h("b", player["name"]), h("small", ", ".join([w for on, w in marks if on]))),
        may_remove and not is_me and remove,
    )
