"""The person whose device this is, as a player."""

from __future__ import annotations

from client.platform.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Player


def my_player() -> Player:
    """My name, which is empty until it has been asked for, and my face and flag if I chose them."""
    player: Player = {"name": setting("name")}
    if setting("face"):
        player["face"] = setting("face")
    if setting("flag"):
        player["flag"] = setting("flag")
    return player
