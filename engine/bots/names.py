"""What the bots are called at a table: one name for each seat, so that no two share one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

_NAMES = {
    "easy": ("Nena", "Junior", "Lali", "Tico"),
    "club": ("Yoli", "Winston", "Marva", "Chucho"),
    "master": ("Doña Fela", "Maas Joe", "Miss Ivy", "Don Beto"),
}
LEVELS = tuple(_NAMES)


def bot_player(level: str, seat: int) -> Json:
    return {"name": _NAMES[level][seat], "bot": level}
