"""Drawings of tiles and faces. The pips themselves are in the style sheet."""

from __future__ import annotations

from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def halves(first: int | str, second: int | str) -> Markup:
    return Markup(f'<i class="p{int(first)}"></i><i class="p{int(second)}"></i>')


def tile_picture(name: str, kind: str = "") -> Markup:
    return h("span.tile" + kind, halves(name[0], name[2]), role="img", label=name)


def face(player: Mapping[str, object], seat: int = 0, name: str = "") -> Markup:
    """A player's portrait on their seat's colour, or a number if `name` is only "Player 2"."""
    from client.ui.portraits import bot_face, portrait

    made, level, own_name = player.get("face"), player.get("bot"), player.get("name")
    if not (made or level or own_name) and name[-1:].isdigit():
        return h(f"span.face.f{seat}", name[-1], aria_hidden="true")
    made = made or (level and bot_face(str(level), seat))
    drawing = portrait(made, player.get("flag"), str(own_name or ""))
    return h(
        f"svg.face.f{seat}", drawing, viewBox="0 0 40 40", overflow="visible", aria_hidden="true"
    )
