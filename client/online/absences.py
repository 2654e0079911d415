"""What a table offers when someone is missing, slow, or would like to sit down."""

from __future__ import annotations

from client.online.lobby import asking_the_desk
from client.online.remote import my_player, unready_seats
from client.platform.language import t
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.online.types import State


def _vacant_seats(state: State) -> list[int]:
    """The seats that can be given away: those whose people have gone, and then the bots'."""
    seated = [(seat, player) for seat, player in enumerate(state["players"]) if player]
    gone = [seat for seat, player in seated if player.get("gone") or player.get("left")]
    return gone + [seat for seat, player in seated if "bot" in player]


def offer_to_arrange(state: State) -> Markup | None:
    """The host's button to seat a watcher, or to let a bot cover for someone missing."""
    if not state["you"].get("may_direct"):
        return None
    waiting = state.get("waiting")
    if waiting and _vacant_seats(state):
        return h("button", t("Seat {name}", name=waiting[0]["name"]), do="arrange_seats")
    missing = "gone" if state.get("slow") else "away"
    is_held_up = any([p and p.get(missing) and not p.get("covered") for p in state["players"]])
    return (
        h("button", t("Let a bot cover"), do="cover") if is_held_up and not state["cover"] else None
    )


def seat_choices(state: State) -> list[Markup]:
    """A button for each way of seating someone who is waiting."""
    choices = []
    for newcomer in state.get("waiting", []):
        for seat in _vacant_seats(state):
            player = state["players"][seat]
            assert player
            words = t("{name} takes over from {other}", name=newcomer["name"], other=player["name"])
            choices.append(h("button", words, do="give_seat", arg=f"{seat} {newcomer['id']}"))
    return [h("p", t("They take over that seat's tiles and score at once.")), *choices]


def watcher_status(state: State) -> str:
    """Tells someone with no seat where they stand. Empty for a player."""
    if my_player(state):
        return ""
    if "event" in state:
        return asking_the_desk(state)
    if state["you"].get("promised"):
        return t("You will sit down for the next match.")
    if state["you"].get("waiting"):
        return t("No seat is free for you yet. You are in line for one.")
    if state["you"].get("replaced"):
        return t("You were away, so your seat went to someone else.")
    return t("This table is full.") if state.get("full") else ""


def offer_of_a_seat(state: State) -> Markup | None:
    you = state["you"]
    if my_player(state):
        return None
    if "reserved_seat" in you:
        return h("button.primary", t("Sit down"), do="take_seat", arg=you["reserved_seat"])
    if "event" in state:
        return None if "asked" in you else h("button", t("I am playing here"), do="claim_seat")
    if you.get("waiting"):
        return h("button", t("Just watch"), do="stop_waiting")
    return (
        None if state.get("full") else h("button.primary", seat_request(state), do="ask_for_seat")
    )


def has_seat_to_offer(state: State) -> bool:
    """Whether a seat is left, after those who asked first."""
    return len(state.get("waiting", [])) < len(_vacant_seats(state))


def seat_request(state: State) -> str:
    return t("Join the next match") if has_seat_to_offer(state) else t("Wait for a seat")


def rematch_call(state: State) -> str:
    view, me = state["view"], my_player(state)
    keen = [player["name"] for player in state["players"] if player and player.get("ready")]
    if not (view and me and keen) or view["winner"] is None or me.get("ready"):
        return ""
    words = t("{name} wants another match", name=keen[0]) + "."
    return words + " " + t("It starts when the time runs out.") if state["deadline"] else words


def reserved_choices(state: State) -> list[Markup]:
    names = enumerate(state["reserved"] or [])
    return [h("button", name, do="take_seat", arg=seat) for seat, name in names]


def offer_to_nudge(state: State) -> Markup | None:
    view, me = state["view"], my_player(state)
    if not (view and me and state.get("slow")) or view["winner"] is not None:
        return None
    awaited = view["awaited"] or (unready_seats(state) if me.get("ready") else [])
    people = [seat for seat in awaited if "id" in (state["players"][seat] or {})]
    is_offered = people and state["you"]["seat"] not in people
    return h("button", t("Nudge"), do="nudge") if is_offered else None
