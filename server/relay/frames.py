"""What a member is told. Tiles leave here only as that member's own view."""

from collections.abc import Callable

from engine.play.view import seat_view
from engine.types import Json
from server.codes import digest
from server.relay.table import Table

PROTOCOL = 1


def framer(table: Table, now: float, whole: bool = False) -> Callable[[Json], Json]:
    """A function from a member to their `state` message. `whole` adds the chat so far."""
    state, seated = table.state, table.seated()
    shuffle = state["shuffle"]
    common = {
        **{key: state[key] for key in ("code", "version", "timer", "cover", "position", "tally")},
        "players": [_player(table, seat, seated.get(seat)) for seat in range(4)],
        "events": table.events,
        "match": state["head"] and state["head"]["id"],
        "deadline": state["deadline"] and max(0, round((state["deadline"] - now) * 1000)),
        "paused": table.is_paused(),
        "commitment": digest(state["seed"]),
        "shuffle": shuffle
        and ({"commitment": shuffle["commitment"]} if table.is_in_hand else shuffle),
    }
    if not table.is_in_hand:
        common.update(
            {key: state[key] for key in ("rules", "options", "bots", "quick", "reserved")}
        )
    if state["event"]:
        clock = state["clock"] and max(0, round((state["clock"] - now) * 1000))
        common.update(event=state["event"], clock=clock, stopped=state["stopped"])
    if whole:
        common["chat"] = state["chat"]

    def frame(member: Json) -> Json:
        view = table.progress and seat_view(table.progress.match, member["seat"])
        you = {"seat": member["seat"], "shared": bool(member["share"])}
        if member.get("waiting"):
            you["waiting"] = True
        if not table.progress:
            you["removed"] = any(state["members"].get(key) is member for key in state["removed"])
        return {**common, "you": you, "view": view}

    return frame


def _player(table: Table, seat: int, member: Json | None) -> Json | None:
    if member is None:
        return table.state["head"] and table.state["head"]["players"][seat]
    flags = {
        "host": table.state["host"] == member["id"],
        "away": not member["sockets"],
        "covered": member["covered"],
        "ready": member["ready"],
        "left": member.get("left"),
    }
    return {
        "id": member["id"],
        "name": member["name"],
        **{k: True for k, on in flags.items() if on},
    }
