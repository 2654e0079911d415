"""What a match on this device starts from: its rules and who sits where."""

from __future__ import annotations

from client.games.chosen import chosen_rules
from client.platform.chance import random_id
from client.platform.page import timestamp
from client.platform.settings import setting
from engine.bots.names import bot_player, level_in
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.base import Rules
    from engine.records.types import Head, Player


def new_head(fields: Head) -> Head:
    head = fields.copy()
    head.update({"format": 1, "id": fields.get("id") or random_id(), "started": timestamp()})
    head.setdefault("venue", "device")
    return head


def usual_rules() -> Rules:
    """As the set-up screen last described them."""
    rules = chosen_rules()
    return rules_for(rules.id, rules.shortened()) if setting("short_match") else rules


def usual_players(rules: Rules, own_seat: int = 0) -> list[Player]:
    """The player, with bots of the chosen levels in the other seats."""
    players: list[Player] = []
    for seat in range(rules.seat_count):
        level = setting("partner" if seat == rules.partner_of(own_seat) else "opponents")
        players.append(bot_player(level_in(rules, level, True), seat))
    players[own_seat] = {"name": setting("name")}
    return players


def usual_head() -> Head:
    rules = usual_rules()
    players = usual_players(rules)
    return {"rules": rules.id, "options": rules.options, "players": players, "viewpoint": 0}
