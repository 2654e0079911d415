"""A player at the table's edge: face, name, tiles in hand, and what they have knocked on."""

from __future__ import annotations

from client.games.names import level_name
from client.platform.language import t, tn
from client.platform.settings import setting
from client.ui.markup import Markup, h
from client.ui.pieces import face, tile_picture
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from client.table.types import Frame
    from engine.play.types import Move

_FIST = "M6 12V8a2 2 0 014 0V7a2 2 0 014 0v1a2 2 0 014 0v6a5 5 0 01-5 5h-2a5 5 0 01-5-5v-2h6M10 8v3M14 8v3"  # noqa: E501
_MOST_BACKS, _LONG_NAME = 10, 11


def last_turn(seat: int, moves: list[Move]) -> tuple[str, int]:
    """What the seat last did (a tile's name, `pass` or nothing), and how many tiles it drew."""
    did, drawn = "", 0
    for index in range(len(moves) - 1, -1, -1):
        mover, touching, leaving, what = moves[index]
        if mover != seat:
            if did or drawn:
                break
        elif what == "draw":
            drawn += 1
        else:
            did = what if what == "pass" else f"{touching}-{leaving}"
    return did, drawn


def seat_facts(seat: int, frame: Frame, seating: Seating) -> list[object]:
    """All that `seat_card` depends on."""
    view, shown = frame["view"], frame.get("face_up")
    return [
        [seat, seating.me, seating.players[seat], view["score"], shown and shown[seat]],
        [view["counts"][seat], view["passed_on"][seat], seat in view["awaited"] and view["phase"]],
        last_turn(seat, view["moves"]),
    ]


def seat_card(seat: int, frame: Frame, seating: Seating) -> Markup:
    view, rules, name = frame["view"], seating.rules, seating.name(seat)
    did, drawn = last_turn(seat, view["moves"])
    is_awaited = seat in view["awaited"] and view["phase"] != "keep"
    has_knocked = did == "pass" and not is_awaited
    passed = view["passed_on"][seat] if setting("show_passes") else []
    numbers = ", ".join([str(number) for number in passed])
    score = view["score"][rules.sides[seat]]
    return h(
        f"div.player.f{seat}" + (".turn" if is_awaited else ""),
        h(
            "span.portrait",
            face(seating.players[seat], seat, name),
            has_knocked and h("span.fist", icon(_FIST)),
        ),
        h(
            "span.who",
            h("span.name.long" if len(name) > _LONG_NAME else "span.name", name),
            _role(seat, seating, has_knocked, drawn),
        ),
        _held(seat, frame),
        h("span.passed", numbers and t("no {numbers}", numbers=numbers)),
        rules.side_count > 2 and h("b.seat-score", score, aria_hidden="true"),
        "-" in did and h("span.unseen", t("Played {tile}", tile=did)),
    )


def _role(seat: int, seating: Seating, has_knocked: bool, drawn: int) -> Markup:
    player = seating.players[seat]
    if player.get("covered"):
        return h("span.role.news.absent", t("Bot plays"))
    if player.get("away"):
        return h("span.role.news.absent", t("Away"))
    if has_knocked:
        return h("span.role.news", t("Knocked"))
    if drawn:
        return h("span.role.news", t("Drew {n}", n=drawn))
    if seating.rules.sides[seat] == seating.my_side:
        return h("span.role", t("Partner"))
    return h("span.role", level_name(player["bot"]) if player.get("bot") else "")


def _held(seat: int, frame: Frame) -> Markup:
    shown, count = frame.get("face_up"), frame["view"]["counts"][seat]
    if shown:
        return h("span.face-up", [tile_picture(tile, ".upright") for tile in shown[seat]])
    backs = Markup("<i></i>" * min(count, _MOST_BACKS) + f"<b>{int(count)}</b>")
    kind = "span.backs.last" if count == 1 else "span.backs"
    return h(kind, backs, role="img", label=tn("{n} tile", "{n} tiles", count))
