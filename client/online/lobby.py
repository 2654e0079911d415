"""What a table looks like before its match starts."""

from __future__ import annotations

from client.games.names import levels
from client.games.options import differences
from client.me.naming import name_once
from client.online.doubles import doubles_choice
from client.online.notices import notices_offer
from client.online.pace import table_fields, terms_note, when_choice
from client.online.remote import my_player
from client.online.strangers import name_switch
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.pieces import face
from client.ui.qr import qr_code
from client.ui.screen import icon
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.online.types import Kept, Sitter, State

_LONGEST_IN_A_COLUMN = 8
"""Letters in a name that fit beside a face and a cross, in half of a phone's width."""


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


def lobby(state: State, chat: Content) -> list[Content]:
    me = my_player(state)
    is_private = not state["quick"] and not state["reserved"]
    if is_private and me is None:
        return _invitation_to_sit(state)
    is_host = bool(me and me.get("host")) and is_private
    wants_people = is_private and _open_seats(state) > 0
    ways_in = [
        is_private and invitation(state["code"]),
        wants_people and h("button", t("Invite people"), go="invite/" + state["code"]),
    ]
    return [
        is_host and ways_in,  # a guest first looks for who is there
        _call_to_a_reserved_seat(state) if state["reserved"] and me is None else None,
        _seats(state, is_private or bool(state["reserved"] and me is None), is_host),
        name_switch(state),
        doubles_choice(state),
        _terms(state),
        not is_host and ways_in,
        notices_offer() if me and state.get("slow") else None,
        _hosts_choices(state) if is_host else None,
        h("section.card", h("h2", t("Chat")), chat) if me else None,
        h(
            "div.row",
            not state["quick"] and big_screen_button(),
            me and h("button.quiet", t("Leave table"), do="leave"),
        ),
        h("div.dock", _next_step(state)),
    ]


def _invitation_to_sit(state: State) -> list[Content]:
    """What someone sees who has opened a table's link: who it is from, who is there, one button."""
    hosts = [
        (seat, each) for seat, each in enumerate(state["players"]) if each and each.get("host")
    ]
    is_kept = "kept_seat" in state["you"]
    if not is_kept and not _open_seats(state):
        is_full = None not in state["players"]
        words = t("This table is full.") if is_full else t("The empty seats are kept for others.")
        note = h("p.card", words + " " + t("You can stay and watch."), role="status")
        return [note, _seats(state, False, False), _terms(state), big_screen_button()]
    greeting: Content = h("b", t("A seat is kept for you") if is_kept else t("Take a seat"))
    for seat, host in hosts:
        greeting = [face(host, seat), h("b", t("{name} invites you to play", name=host["name"]))]
    form = h("form.card", name_once(), h("button.primary", t("Sit down")), do="sit")
    return [h("p.greeting", greeting), form, _seats(state, False, False), _terms(state)]


def _open_seats(state: State) -> int:
    return state["players"].count(None) - len(state.get("guests", []))


def _terms(state: State) -> list[Content]:
    club = t("It counts for the club only if a member holds every seat.")
    return [
        "club" in state and h("p.note", club),
        differences(state["rules"], state["options"]),
        terms_note(state),
    ]


def _call_to_a_reserved_seat(state: State) -> Markup:
    words = asking_the_desk(state) or t("Tap your name to take your seat.")
    return h("p.card", h("b", words), role="status")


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
            when_choice(state),
            table_fields(state),
        ),
    )


def _next_step(state: State) -> Content:
    if state["quick"]:
        is_alone = len([player for player in state["players"] if player]) < 2
        words = t("Nobody else is waiting yet.") if is_alone else t("Looking for players")
        bots = h(
            "button.primary" if is_alone else "button", t("Fill the seats with bots"), do="start"
        )
        return [h("p.waiting-for", words, role="status"), state["you"].get("may_start") and bots]
    if not state["you"].get("may_start"):
        return h("p.waiting-for", t("Waiting for the match to start"), role="status")
    words = t("Bots will take the empty seats.")
    if "club" in state:
        words = t("Bots will take the empty seats, so it will not count.")
    awaited = ", ".join([guest["name"] for guest in state.get("guests", [])])
    if awaited:
        words = t("Waiting for {names}", names=awaited) + ". "
        words += t("If you start now, bots take the empty seats.")
    note = None in state["players"] and h("p.waiting-for", words)
    return [note, h("button" if awaited else "button.primary", t("Start"), do="start")]


def _seats(state: State, may_sit: bool, may_remove: bool) -> Markup:
    rules = rules_for(state["rules"], state["options"])
    groups = []
    for side in range(rules.side_count):
        seats = [_seat(state, seat, may_sit, may_remove) for seat in rules.seats_of(side)]
        title = len(seats) > 1 and h("h2", t("Team {n}", n=side + 1))
        groups.append(h("div.card", title, seats))
    names = " ".join(
        [each["name"] for each in [*state["players"], *state.get("guests", [])] if each]
    )
    is_wide = any([len(word) > _LONGEST_IN_A_COLUMN for word in names.split()])
    return h("div.teams.stacked" if is_wide else "div.teams", groups)


def _seat(state: State, seat: int, may_sit: bool, may_remove: bool) -> Markup:
    player, reserved = state["players"][seat], state["reserved"]
    if player:
        is_me = seat == state["you"]["seat"]
        is_away = player.get("away") and not state.get("slow")
        marks = [(is_me, t("You")), (player.get("host"), t("Host")), (is_away, t("Away"))]
        label = t("Remove {name}", name=player["name"])
        remove = h("button.icon", icon("close"), label=label, do="ask_to_remove", arg=seat)
        words = ", ".join([word for is_so, word in marks if is_so])
        return _sitter("div.sitter", player, seat, words, may_remove and not is_me and remove)
    for guest in state.get("guests", []):
        if guest["seat"] == seat:
            label = t("Stop keeping a seat for {name}", name=guest["name"])
            free = h("button.icon", icon("close"), label=label, do="free_seat", arg=seat)
            return _sitter("div.sitter.invited", guest, seat, t("Invited"), may_remove and free)
    if not may_sit:
        return h("p.empty-seat", reserved[seat] if reserved else t("Empty seat"))
    kind = "button.primary" if state["you"].get("reserved_seat") == seat else "button.empty-seat"
    words = t("Sit here") if state["you"]["seat"] is None else t("Move here")
    return h(kind, reserved[seat] if reserved else words, do="take_seat", arg=seat)


def _sitter(kind: str, who: Sitter | Kept, seat: int, words: str, button: Content) -> Markup:
    return h(kind, face(who, seat), h("span", h("b", who["name"]), h("small", words)), button)
