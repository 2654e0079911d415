"""Made-up names for strangers, from words that need no translating."""

import secrets

_WORDS = (
    "Barracuda", "Bolero", "Bongo", "Cacao", "Calypso", "Coco", "Conga", "Coral",
    "Flamingo", "Iguana", "Mambo", "Mango", "Maraca", "Marimba", "Marlin", "Merengue", "Mojito",
    "Reggae", "Rumba", "Salsa", "Ska", "Soca", "Tango",
)  # fmt: skip


def new_alias() -> str:
    return f"{secrets.choice(_WORDS)} {10 + secrets.randbelow(90)}"
