"""What a table looks like before its match starts."""

from __future__ import annotations

from client.games.names import levels
from client.games.options import differences
from client.online.chat import chat_panel
from client.online.notices import notices_offer
from client.online.pace import pace_in_words, table_fields
from client.online.remote import my_player
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.settings import setting
from client.ui.controls import choice, name_field
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.qr import qr_code
from client.ui.screen import icon
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.online.types import ChatLine, State


def invitation(code: str, may_share: bool = True) -> Markup:
    address = full_address("t/" + code)
    share = h("button.with-icon", icon("share"), t("Share link"), do="share_link", arg=address)
    words = h(
        "div", h("span.note", t("Table code")), h("b.code", spaced(code)), may_share and share
    )
    return h("div.invitation.card", words, qr_code(address, t("QR code for {link}", link=address)))


def big_screen_button() -> Markup:
    return h("button.quiet", t("Show on a big screen"), do="big_screen")


def big_screen_ways(code: str) -> list[Markup]:
    address = full_address(f"#/t/{code}/tv")
    words = t("A television or a laptop can show the table, with nobody's tiles. Open this on it.")
    return [
        h("p", words),
        h("p.address", address),
        h("button.with-icon", icon("share"), t("Share link"), do="share_link", arg=address),
        h("button", t("Show it on this screen"), go=f"t/{code}/tv"),
    ]


def big_screen_lobby(state: State) -> list[Content]:
    return [not state["reserved"] and invitation(state["code"], False), _seats(state, False, False)]


def lobby(state: State, chat: list[ChatLine], offer_bots: bool) -> list[Content]:
    me = my_player(state)
    is_private = not state["quick"] and not state["reserved"]
    is_host = bool(me and me.get("host")) and is_private
    club, is_slow = state.get("club"), bool(state.get("slow"))
    pace = pace_in_words(state["timer"], is_slow)
    return [
        is_private and invitation(state["code"]) if me else _welcome(state),
        _seats(state, not (state["reserved"] and me), is_host),
        h("p.note", t("It counts for the club only if a member holds every seat."))
        if club
        else None,
        differences(state["rules"], state["options"]),
        h("p.note", pace) if pace else None,
        notices_offer() if me and is_slow else None,
        _hosts_choices(state) if is_host else None,
        h("section.card", h("h2", t("Chat")), chat_panel(state, chat)) if me else None,
        h(
            "div.row",
            big_screen_button(),
            me and h("button.quiet", t("Leave table"), do="leave"),
        ),
        h("div.dock", _next_step(state, offer_bots)),
    ]


def _welcome(state: State) -> Markup | None:
    """The lobby's greeting for someone who has no seat."""
    if state["reserved"]:
        words = asking_the_desk(state) or t("Tap your name to take your seat.")
        return h("p.card", h("b", words), role="status")
    if None not in state["players"]:
        return h("p.card", t("This table is full. You can stay and watch."), role="status")
    sit_down = h("button.primary", t("Sit down"))
    return h("form.card", name_field(setting("name"), True), sit_down, do="sit")


def asking_the_desk(state: State) -> str:
    seat, reserved = state["you"].get("asked"), state["reserved"]
    if seat is None or not reserved:
        return ""
    return t("Ask at the desk: they must confirm that you are {name}.", name=reserved[seat])


def _hosts_choices(state: State) -> Markup:
    rules = rules_for(state["rules"], state["options"])
    return h(
        "details.card",
        h("summary", t("Table settings")),
        h(
            "div.stack",
            rules.has_partners and h("button", t("Draw partners at random"), do="draw"),
            choice(t("Bots for empty seats"), "bots", levels(rules), state["bots"]),
            table_fields(state),
        ),
    )


def _next_step(state: State, offer_bots: bool) -> Content:
    if state["quick"]:
        may_fill = offer_bots and state["you"]["seat"] is not None
        bots = may_fill and h("button.primary", t("Fill the seats with bots"), do="start")
        return [h("p.waiting-for", t("Looking for players"), role="status"), bots]
    if not state["you"].get("may_start"):
        return h("p.waiting-for", t("Waiting for the match to start"), role="status")
    words = t("Bots will take the empty seats.")
    if "club" in state:
        words = t("Bots will take the empty seats, so it will not count.")
    note = None in state["players"] and h("p.waiting-for", words)
    return [note, h("button.primary", t("Start"), do="start")]


def _seats(state: State, may_sit: bool, may_remove: bool) -> Markup:
    rules = rules_for(state["rules"], state["options"])
    groups = []
    for side in range(rules.side_count):
        seats = [_seat(state, seat, may_sit, may_remove) for seat in rules.seats_of(side)]
        title = len(seats) > 1 and h("h2", t("Team {n}", n=side + 1))
        groups.append(h("div.card", title, seats))
    return h("div.teams", groups)


def _seat(state: State, seat: int, may_sit: bool, may_remove: bool) -> Markup:
    player, reserved = state["players"][seat], state["reserved"]
    if player is None:
        if not may_sit:
            return h("p.empty-seat", reserved[seat] if reserved else t("Empty seat"))
        is_mine = state["you"].get("reserved_seat") == seat
        words = reserved[seat] if reserved else t("Sit here")
        return h(
            "button.primary" if is_mine else "button.empty-seat", words, do="take_seat", arg=seat
        )
    is_me = seat == state["you"]["seat"]
    is_away = player.get("away") and not state.get("slow")
    marks = [(is_me, t("You")), (player.get("host"), t("Host")), (is_away, t("Away"))]
    label = t("Remove {name}", name=player["name"])
    remove = h("button.icon", icon("close"), label=label, do="ask_to_remove", arg=seat)
    return h(
        "div.sitter",
        face(player, seat, player["name"]),
        h("span", h("b", player["name"]), h("small", ", ".join([w for on, w in marks if on]))),
        may_remove and not is_me and remove,
    )
