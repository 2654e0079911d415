"""What a member can ask of a table. Each checks everything before it changes anything."""

import secrets
from collections.abc import Callable

from engine.bots.names import LEVELS
from engine.errors import RuleError
from engine.fields import one_of, required, string, whole
from engine.play.actions import TALK, read_action
from engine.records.shuffle import hex_text
from engine.types import Json
from server.codes import digest, tidy_text
from server.refusal import Refusal
from server.relay.presence import give_up_seat
from server.relay.table import Table

REACTIONS = ("hello", "thanks", "laugh", "wow", "back_soon")
"""The only things a player can say during a hand. None of them is about tiles."""
_CHAT_KEPT = 20


def table_settings(message: Json) -> Json:
    checks: dict[str, Callable[[object], object]] = {
        "timer": lambda value: whole(value, "timer", 0, 600),
        "cover": lambda value: one_of(value, "cover", (True, False)),
        "bots": lambda value: one_of(value, "bots", LEVELS),
    }
    return {name: check(message[name]) for name, check in checks.items() if name in message}


def _require_seat(member: Json) -> int:
    if member["seat"] is None:
        raise Refusal("not_seated")
    return member["seat"]


def _require_host(table: Table, member: Json) -> None:
    _require_seat(member)
    if table.state["host"] != member["id"]:
        raise Refusal("not_host")


def _require_lobby(table: Table) -> None:
    if table.progress is not None:
        raise Refusal("already_started")


def sit(table: Table, member: Json, message: Json, now: float) -> None:
    name = tidy_text(required(message, "name"), "name", 40)
    wanted = one_of(message.get("seat"), "seat", (None, 0, 1, 2, 3))
    _require_lobby(table)
    seated, reserved = table.seated(), table.state["reserved"]
    free = [seat for seat in range(4) if seated.get(seat, member) is member]
    if wanted is None and not free:
        raise Refusal("table_full")
    if wanted is None:
        wanted = free[0] if member["seat"] is None else member["seat"]
    if wanted not in free:
        raise Refusal("seat_taken")
    member.update(name=reserved[wanted] if reserved else name, seat=wanted)
    table.state.update(host=table.state["host"] or member["id"], moved=now)
    table.is_changed = True


def leave(table: Table, member: Json, message: Json, now: float) -> None:
    _require_seat(member)
    give_up_seat(table, member)
    if table.progress is not None:  # a table that waits for the absent need not wait for this one
        member.update(covered=True, left=True)


def wait_for_seat(table: Table, member: Json, message: Json, now: float) -> None:
    """In the next match, in place of a bot or of someone who has left."""
    name = tidy_text(required(message, "name"), "name", 40)
    if table.progress is None or member["seat"] is not None or table.state["reserved"]:
        raise Refusal("not_now")
    if len([other for other in table.seated().values() if not other.get("left")]) == 4:
        raise Refusal("table_full")
    member.update(name=name, waiting=True)
    table.is_changed = True


def come_back(table: Table, member: Json, message: Json, now: float) -> None:
    _require_seat(member)
    if member["covered"]:
        member.update(covered=False, left=False)
        table.restart_timer(now)
        table.is_changed = True


def draw_partners(table: Table, member: Json, message: Json, now: float) -> None:
    _require_host(table, member)
    _require_lobby(table)
    if table.state["reserved"]:
        raise Refusal("not_now")
    for player, seat in zip(table.seated().values(), secrets.SystemRandom().sample(range(4), 4)):
        player["seat"] = seat
    table.is_changed = True


def remove(table: Table, member: Json, message: Json, now: float) -> None:
    seat = whole(required(message, "seat"), "seat", 0, 3)
    _require_host(table, member)
    _require_lobby(table)
    for key, other in table.state["members"].items():
        if other["seat"] == seat and other is not member:
            other["seat"] = None
            table.state["removed"] = [*table.state["removed"][-99:], key]
            table.is_changed = True


def configure(table: Table, member: Json, message: Json, now: float) -> None:
    settings = table_settings(message)
    _require_host(table, member)
    table.state.update(settings)
    if not table.state["cover"]:
        for player in table.seated().values():
            player["covered"] = bool(player.get("left"))
    table.restart_timer(now)
    table.is_changed = True


def start(table: Table, member: Json, message: Json, now: float) -> None:
    settings = table_settings(message)
    _require_seat(member)
    if not table.state["quick"]:
        _require_host(table, member)
    _require_lobby(table)
    if table.state["stopped"] or (table.state["reserved"] and len(table.seated()) < 4):
        raise Refusal("not_now")
    table.state.update(settings)
    table.start_match(now)


def share(table: Table, member: Json, message: Json, now: float) -> None:
    """A phone's own randomness for the deal that the server has committed to."""
    own = hex_text(required(message, "share"), "share")
    _require_seat(member)
    if message.get("commitment") != digest(table.state["seed"]):
        raise Refusal("stale")
    if not member["share"]:
        member["share"] = own
        table.is_changed = True


def _position_answered(table: Table, message: Json) -> int:
    position = whole(required(message, "position"), "position", 0, 10**9)
    match_id = string(required(message, "match"), "match", 64)
    if table.progress is None:
        raise Refusal("not_now")
    if match_id != table.state["head"]["id"] or position > table.progress.position:
        raise Refusal("stale")
    return position


def ready(table: Table, member: Json, message: Json, now: float) -> None:
    """For the next hand, or for a rematch."""
    _require_seat(member)
    if _position_answered(table, message) != table.state["position"]:
        raise Refusal("stale")
    is_last = table.state["stopped"] or (table.phase == "over" and table.state["reserved"])
    if table.is_in_hand or is_last:
        raise Refusal("not_now")
    member.update(ready=True, covered=False, left=False)
    if table.state["timer"] and table.state["deadline"] is None:
        table.state["deadline"] = now + table.state["timer"]
    table.is_changed = True


def act(table: Table, member: Json, message: Json, now: float) -> None:
    action_id = string(required(message, "id"), "id", 64)
    text = string(required(message, "action"), "action", 40)
    action = read_action(text)
    if action.seat != _require_seat(member):
        raise Refusal("not_your_seat")
    position = _position_answered(table, message)
    is_late = position < table.state["position"]
    # Seats talk at the same time, so talk may answer any earlier position of the same hand.
    same_hand = position > table.state["summary"]["checkpoint"]["position"]
    if is_late and not (same_hand and action.verb in (*TALK, "redeal", "concede")):
        raise Refusal("stale")
    tidy = f"{action.seat} {action.verb}"
    if action.verb == "play":
        tidy = f"{action.seat} {action.touching}-{action.leaving} {action.end}".strip()
    try:
        table.apply(tidy, now, action_id)
    except RuleError:
        if not (is_late and action.verb in TALK):
            raise
        return  # the partner got there first, which is no fault
    member.update(covered=False, left=False)


def chat(table: Table, member: Json, message: Json, now: float) -> None:
    text = tidy_text(required(message, "text"), "text", 200)
    _require_seat(member)
    if table.is_in_hand:
        raise Refusal("no_talking")
    line = {
        "code": "chat",
        "from": member["id"],
        "name": member["name"],
        "seat": member["seat"],
        "text": text,
    }
    table.state["chat"] = [*table.state["chat"][1 - _CHAT_KEPT :], line]
    table.events.append(line)
    table.is_changed = True


def react(table: Table, member: Json, message: Json, now: float) -> None:
    reaction = one_of(required(message, "reaction"), "reaction", REACTIONS)
    seat = _require_seat(member)
    table.events.append(
        {"code": "reaction", "from": member["id"], "seat": seat, "reaction": reaction}
    )
    table.is_changed = True


COMMANDS: dict[str, Callable[[Table, Json, Json, float], None]] = {
    "sit": sit,
    "leave": leave,
    "wait": wait_for_seat,
    "back": come_back,
    "draw": draw_partners,
    "remove": remove,
    "configure": configure,
    "start": start,
    "share": share,
    "ready": ready,
    "act": act,
    "chat": chat,
    "react": react,
}
