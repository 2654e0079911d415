"""Drawings of tiles and faces. The pips themselves are in the style sheet."""

from __future__ import annotations

from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_HEAD = (
    '<path class="shirt" d="M6 40c1-9 27-9 28 0z"/><circle class="skin" cx="20" cy="20" r="11"/>'
)
_FEATURES = '<path class="lines" d="M16 19v1M24 19v1M16 25q4 3.500 8 0"/>'
_HAIR = (
    '<circle class="hair" cx="20" cy="16" r="14"/>',
    '<path class="hair" d="M8 19a12 12 0 0124 0z"/>',
)
_TRIMMINGS = {
    "easy": '<path class="shirt" d="M9 15a11 10 0 0122 0h5v2H9z"/>',
    "club": '<path class="hair" d="M9 17a11 10 0 0122 0q-11-8-22 0z"/>',
    "master": '<path class="hat" d="M12 5h16l2 7h6v3H4v-3h6z"/>'
    '<path class="lines thin" d="M12.500 17.500h6v4h-6zM21.500 17.500h6v4h-6zM18.500 19h3"/>',
    "grandmaster": '<path class="white" d="M9 21q-2-8 3-10h16q5 2 3 10l-3-6H12z"/>'
    '<path class="crown" d="M11 13L9 4l6 4 5-6 5 6 6-4-2 9z"/>',
}


def halves(first: int | str, second: int | str) -> Markup:
    return Markup(f'<i class="p{int(first)}"></i><i class="p{int(second)}"></i>')


def tile_picture(name: str, kind: str = "") -> Markup:
    return h("span.tile" + kind, halves(name[0], name[2]), role="img", label=name)


def face(player: Mapping[str, object], seat: int, name: str) -> Markup:
    """A player's portrait: a bot's face, a person's initial, or a number if they have no name."""
    level = player.get("bot")
    if not level:
        is_numbered = not player.get("name") and name[-1:].isdigit()
        initial = name[-1] if is_numbered else name[:1].upper()
        return h(f"span.face.f{seat}", initial, aria_hidden="true")
    drawing = Markup(_HAIR[seat % 2] + _HEAD + _FEATURES + _TRIMMINGS.get(str(level), ""))
    return h(
        f"svg.face.f{seat}" + (".elder" if level == "grandmaster" else ""),
        drawing,
        viewBox="0 0 40 40",
        aria_hidden="true",
    )
