"""Which characters sit at a table."""

from __future__ import annotations

from engine.bots.names import level_in, levels_for
from engine.cast import CAST, TIERS, character_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.cast import Character
    from engine.play.rules import Rules
    from engine.records.types import Player

_ISLANDS = {
    "cafe": "PR",
    "dominican": "DO",
    "venezuelan": "VE",
    "puerto-rican": "PR",
    "cuban": "CU",
}
"""The home of each game that is not played as in Jamaica."""


def island_of(rules: Rules) -> str:
    return _ISLANDS.get(rules.id, "JM")


def plays(character: Character, rules: Rules, on_device: bool = True) -> bool:
    """Whether the game has the character's level, and room for its habit."""
    needs_partners = character.habit in ("serves_partner", "hunts_key")
    has_room = rules.has_partners or not needs_partners
    return has_room and character.level in levels_for(rules, on_device)


def _distance(character: Character, island: str) -> int:
    """0 for someone from the island, 1 if they share its language, and otherwise 2."""
    is_spanish = island in _ISLANDS.values()
    return int(character.island != island) + int((character.speech == "spanish") != is_spanish)


def regulars(rules: Rules, level: str, on_device: bool = True) -> list[Character]:
    """Those who play a game at a level: its own island's first, and the stronger of them first."""
    level, island = level_in(rules, level, on_device), island_of(rules)
    found = [c for c in CAST.values() if c.level == level and plays(c, rules, on_device)]
    return sorted(found, key=lambda c: 10 * _distance(c, island) - c.tier)


def player_of(character: Character, rules: Rules, on_device: bool = True) -> Player:
    return {
        "name": character.name,
        "bot": level_in(rules, character.level, on_device),
        "character": character.id,
        "face": character.face,
        "flag": character.island,
    }


def cast_players(
    rules: Rules, wanted: list[str], people: Iterable[str] = (), on_device: bool = True
) -> list[Player]:
    """A different character for each id or level that is wanted, with no name of the `people`.

    Someone who is already seated gives way to another of their level.
    """
    taken = [name.lower() for name in people]
    seated: dict[int, Player] = {}
    for index in sorted(range(len(wanted)), key=lambda index: int(wanted[index] not in CAST)):
        asked = CAST.get(wanted[index])
        others = regulars(rules, asked.level if asked else wanted[index], on_device)
        choices = ([asked] if asked else []) + [c for c in others if c.id not in wanted]
        chosen = ([c for c in choices if c.name.lower() not in taken] or choices)[0]
        seated[index] = player_of(chosen, rules, on_device)
        taken.append(chosen.name.lower())
    return [seated[index] for index in range(len(wanted))]


def table_of(
    rules: Rules, person: Player, own_seat: int, partner: str, opponents: str
) -> list[Player]:
    """A person and their bots. Each is a level or an id, and `opponents` may be several, with +."""
    mate, named = rules.partner_of(own_seat), opponents.split("+")
    after = [(own_seat + step) % rules.seat_count for step in range(1, rules.seat_count)]
    rivals = [seat for seat in after if seat != mate]
    seats, wanted = rivals, (named + [named[-1]] * 2)[: len(rivals)]
    if mate is not None:
        seats, wanted = [mate, *seats], [partner, *wanted]
    bots = cast_players(rules, wanted, [person["name"]])
    return [bots[seats.index(s)] if s != own_seat else person for s in range(rules.seat_count)]


def without_namesakes(rules: Rules, players: list[Player]) -> list[Player]:
    """The players, with another character in place of any that has a person's name."""
    people = [player["name"].lower() for player in players if not player.get("bot")]
    seated = list(players)
    for seat, player in enumerate(players):
        if character_of(player) and player["name"].lower() in people:
            seated[seat] = cast_players(rules, [player["bot"]], [p["name"] for p in seated])[0]
    return seated


def rival_pairs(tier: int, island: str, partner: str = "") -> list[tuple[Character, Character]]:
    """Three or four pairs of a tier, the island's first, and without the player's own partner."""
    everyone = TIERS[tier]
    pairs = [(everyone[n], everyone[n + 1]) for n in range(0, len(everyone), 2)]
    pairs.sort(key=lambda pair: min([_distance(character, island) for character in pair]))
    for index, pair in enumerate(pairs):
        left = [character for character in pair if character.id != partner]
        if len(left) == 1:  # the one left alone takes someone from the furthest pair
            furthest = pairs.pop()
            if furthest is not pair:
                pairs[index] = (left[0], furthest[0])
            break
    return pairs[:4]
