"""The cast: characters that are data over the bots. Their strengths are in `ratings.py`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Player


class Character:
    """Someone to play with. `habit` and `weakness` are named in `engine/bots/habits.py`.

    `voice` is what they call the player, in the way of speaking of their `island`.
    """

    tier: int
    level: str

    def __init__(
        self, id: str, name: str, island: str, face: str, voice: str, habit: str, weakness: str = ""
    ) -> None:
        self.id = id
        self.name = name
        self.island = island
        self.face = face
        self.voice = voice
        self.habit = habit
        self.weakness = weakness
        self.speech = "patois" if island == "JM" else "english" if island in _EAST else "spanish"


_EAST = ("TT", "BB")
_TIER_LEVELS = ("easy", "club", "club", "master", "grandmaster")
TIERS = (
    (
        Character("junior", "Junior", "JM", "4001001", "boss", "holds_doubles"),
        Character("keisha", "Keisha", "JM", "4a00042", "star", "cuts"),
        Character("nena", "Nena", "DO", "3807044", "mi amor", "serves_partner", "small_first"),
        Character("wilkin", "Wilkin", "DO", "3001303", "líder", "squares", "small_first"),
        Character("tico", "Tico", "PR", "2810000", "pana", "hunts_key", "small_first"),
        Character("lali", "Lali", "PR", "1410266", "corazón", "repeats", "small_first"),
        Character("yoel", "Yoel", "CU", "5207005", "asere", "small_first"),
        Character("maru", "Maru", "VE", "2300054", "vale", "blocks", "small_first"),
        Character("tavia", "Tavia", "JM", "5700204", "mi friend", "presses"),
        Character("kemar", "Kemar", "BB", "5000103", "skipper", "holds_doubles", "one_end"),
    ),
    (
        Character("delroy", "Delroy", "JM", "5104027", "boss", "blocks", "small_first"),
        Character("pearl", "Miss Pearl", "JM", "4525242", "my dear", "serves_partner", "big_first"),
        Character("fausto", "Fausto", "DO", "3b00013", "líder", "cuts", "forgetful"),
        Character("millie", "Millie", "PR", "1840051", "mi vida", "hunts_key", "big_first"),
        Character("cuqui", "Cuqui", "CU", "4303044", "mi amor", "squares", "small_first"),
        Character("goyo", "Goyo", "VE", "2902010", "pana", "big_first", "forgetful"),
        Character("indra", "Indra", "TT", "3400046", "darling", "repeats", "small_first"),
        Character("carlisle", "Carlisle", "BB", "4021115", "skipper", "cuts", "one_end"),
    ),
    (
        Character("paulette", "Paulette", "JM", "4700054", "mi friend", "repeats"),
        Character("errol", "Errol", "JM", "5606021", "boss", "blocks"),
        Character("altagracia", "Altagracia", "DO", "3500052", "mi amor", "squares"),
        Character("ramon", "Ramón", "DO", "4001030", "líder", "cuts"),
        Character("nydia", "Nydia", "PR", "2310143", "corazón", "serves_partner"),
        Character("papo", "Papo", "PR", "2100335", "pana", "hunts_key"),
        Character("caridad", "Caridad", "CU", "5203045", "mi vida", "spreads"),
        Character("lazaro", "Lázaro", "CU", "3004010", "asere", "squares"),
        Character("zulay", "Zulay", "VE", "2400064", "vale", "repeats"),
        Character("cheo", "Cheo", "VE", "1901026", "pana", "serves_partner"),
    ),
    (
        Character("ivy", "Miss Ivy", "JM", "4525146", "my dear", "presses"),
        Character("joe", "Maas Joe", "JM", "5024115", "mi friend", "blocks"),
        Character("fela", "Doña Fela", "DO", "3520240", "mi amor", "spreads"),
        Character("beto", "Don Beto", "DO", "2b22013", "líder", "squares"),
        Character("awilda", "Awilda", "PR", "1340254", "mi vida", "sheds_doubles"),
        Character("moncho", "Moncho", "PR", "3122035", "pana", "hunts_key"),
        Character("ofelia", "Ofelia", "CU", "4823062", "corazón", "repeats"),
        Character("simon", "Don Simón", "VE", "2920117", "vale", "presses"),
        Character("hyacinth", "Hyacinth", "JM", "5720041", "star", "sheds_doubles"),
        Character("boysie", "Boysie", "TT", "3b20210", "skipper", "spreads"),
    ),
    (
        Character("zora", "Mama Zora", "JM", "5533244", "my dear", "blocks"),
        Character("lenny", "Papa Lenny", "JM", "4636027", "mi friend", "presses"),
        Character("chelo", "Don Chelo", "DO", "3032115", "líder", "squares"),
        Character("cuca", "Doña Cuca", "PR", "2530166", "mi vida", "sheds_doubles"),
        Character("evaristo", "Evaristo", "CU", "5134213", "asere", "blocks"),
        Character("chepa", "Doña Chepa", "VE", "2830042", "mi amor", "squares"),
        Character("merle", "Tantie Merle", "TT", "4335051", "darling", "sheds_doubles"),
        Character("everton", "Everton", "BB", "5b30125", "skipper", "presses"),
    ),
)
"""Five strengths, weakest first. Within each, the first two are a pair, and so on."""
CAST = {character.id: character for tier in TIERS for character in tier}
for _number, _tier in enumerate(TIERS):
    for _character in _tier:
        _character.tier, _character.level = _number, _TIER_LEVELS[_number]


def character_of(player: Player) -> Character | None:
    """None for a person, a plain bot, or a character that this release does not have."""
    return CAST.get(str(player.get("character"))) if player.get("bot") else None


def bot_of(player: Player) -> str:
    """What chooses a bot's plays, for `think`: its character's id, or else its level."""
    character = character_of(player)
    return character.id if character else player["bot"]
