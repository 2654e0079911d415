"""What a table's notices say. They are worded here, since a closed app cannot word them."""

Words = dict[str, tuple[str, str]]
"""A title and a body, by language."""

_AND = {"en": "and", "es": "y"}
_WORDS: dict[str, Words] = {
    "your_move": {
        "en": ("Your move", "At your table with {names}."),
        "es": ("Te toca", "En tu mesa con {names}."),
    },
    "hand_over": {
        "en": ("The hand is over", "See how it ended at your table with {names}."),
        "es": ("Terminó la mano", "Mira cómo quedó en tu mesa con {names}."),
    },
    "match_over": {
        "en": ("The match is over", "See who won at your table with {names}."),
        "es": ("Terminó la partida", "Mira quién ganó en tu mesa con {names}."),
    },
    "rematch": {
        "en": ("Play again?", "Your table with {names} is waiting for you."),
        "es": ("¿Otra partida?", "Te esperan en tu mesa con {names}."),
    },
    "table_full": {
        "en": ("Your table is full", "Start your match with {names}."),
        "es": ("Tu mesa está llena", "Empieza tu partida con {names}."),
    },
    "deadline": {
        "en": ("Your time is nearly up", "Your table with {names} is waiting for you."),
        "es": ("Se te acaba el tiempo", "Te esperan en tu mesa con {names}."),
    },
    "nudge": {
        "en": ("Your move", "{names} is waiting for you."),
        "es": ("Te toca", "{names} te está esperando."),
    },
}


def table_words(kind: str, names: list[str]) -> Words:
    return {
        language: (title, body.format(names=_listed(names, language)))
        for language, (title, body) in _WORDS[kind].items()
    }


def _listed(names: list[str], language: str) -> str:
    if len(names) < 2:
        return "".join(names)
    word = _AND[language]
    if language == "es" and names[-1].lower().startswith(("i", "í", "hi")):
        word = "e"  # Ana e Inés
    return f"{', '.join(names[:-1])} {word} {names[-1]}"
