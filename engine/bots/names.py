"""The bots' levels, and the plain bots' names."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.records.types import Player

_NAMES = ("Yoli", "Winston", "Marva", "Chucho")
ALL_LEVELS = ("easy", "club", "master", "grandmaster")
LEVELS = ALL_LEVELS[:3]
"""The levels that think quickly enough for a relay to run them."""


def levels_for(rules: Rules, on_device: bool = False) -> tuple[str, ...]:
    """The levels that are clearly apart in this game, weakest first."""
    return ALL_LEVELS if on_device and rules.is_classic and rules.has_partners else LEVELS


def level_in(rules: Rules, wanted: str, on_device: bool = False) -> str:
    """The wanted level, or the strongest there is where the game lacks it."""
    offered = levels_for(rules, on_device)
    return wanted if wanted in offered else offered[-1]


def bot_player(level: str, seat: int) -> Player:
    """A bot with no character, for set deals such as the daily one, which must never change."""
    return {"name": _NAMES[seat], "bot": level}
