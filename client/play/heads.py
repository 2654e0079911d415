"""What a match on this device starts from: its rules and who sits where."""

from __future__ import annotations

from client.games.chosen import chosen_rules
from client.platform.chance import random_id
from client.platform.page import timestamp
from client.platform.settings import setting
from engine.bots.names import ALL_LEVELS, bot_player, level_in
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.records.types import Head, Player


def new_head(fields: Head) -> Head:
    head = fields.copy()
    head.update({"format": 1, "id": fields.get("id") or random_id(), "started": timestamp()})
    head.setdefault("venue", "device")
    if "players" in head:
        head["players"] = without_namesakes(head["players"])
    return head


def usual_rules() -> Rules:
    """The rules for a new match, as last chosen on the set-up screen."""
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


def without_namesakes(players: list[Player]) -> list[Player]:
    """The players, with any bot that has a person's name given another bot's."""
    people = [player["name"].lower() for player in players if not player.get("bot")]
    taken, renamed = [player["name"].lower() for player in players], list(players)
    for seat, player in enumerate(players):
        if player.get("bot") and player["name"].lower() in people:
            # Names alternate between women's and men's, as the faces do.
            places = [(level, at) for level in ALL_LEVELS for at in (seat % 2, seat % 2 + 2)]
            names = [bot_player(level, at)["name"] for level, at in places]
            name = [each for each in names if each.lower() not in taken][0]
            renamed[seat] = {"name": name, "bot": player["bot"]}
            taken.append(name.lower())
    return renamed


def usual_head() -> Head:
    rules = usual_rules()
    players = usual_players(rules)
    return {"rules": rules.id, "options": rules.options, "players": players, "viewpoint": 0}
