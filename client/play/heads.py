"""What a match on this device starts from: its rules and who sits where."""

from __future__ import annotations

from client.games.chosen import at_chosen_length, chosen_rules
from client.me.player import my_player
from client.platform.chance import random_id
from client.platform.page import timestamp
from client.platform.settings import setting
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.records.types import Head, Player


def new_head(fields: Head) -> Head:
    head = fields.copy()
    head.update({"format": 1, "id": fields.get("id") or random_id(), "started": timestamp()})
    head.setdefault("venue", "device")
    if "players" in head:
        from engine.bots.seats import without_namesakes

        head["players"] = without_namesakes(rules_of(head), head["players"])
    return head


def usual_rules() -> Rules:
    """The rules for a new match, as last chosen on the set-up screen."""
    return at_chosen_length(chosen_rules())


def usual_players(rules: Rules, own_seat: int = 0, level: str | None = None) -> list[Player]:
    """The player, with the chosen partner and opponents, or with characters of the given level."""
    from engine.bots.seats import table_of  # a match that is resumed has its players already

    partner, opponents = level or setting("partner"), level or setting("opponents")
    return table_of(rules, my_player(), own_seat, partner, opponents)


def usual_head() -> Head:
    rules = usual_rules()
    players = usual_players(rules)
    return {"rules": rules.id, "options": rules.options, "players": players, "viewpoint": 0}
