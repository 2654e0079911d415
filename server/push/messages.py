"""What notices say. They are worded on the server, since a closed app cannot word them."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from engine.fields import string, wrong
from server.site.catalogues import N_, languages, translate

Words = dict[str, tuple[str, str]]
"""A notice's title and body, by language."""
Wording = Words | Callable[[str], Words]
"""Or what words it for a phone's time zone, which is empty if that is not known."""

_TABLE_NOTICES = {
    "your_move": (N_("Your move"), N_("At your table with {names}.")),
    "hand_over": (N_("The hand is over"), N_("See how it ended at your table with {names}.")),
    "match_over": (N_("The match is over"), N_("See who won at your table with {names}.")),
    "rematch": (N_("Play again?"), N_("Your table with {names} is waiting for you.")),
    "table_full": (N_("Your table is full"), N_("Start your match with {names}.")),
    "deadline": (N_("Your time is nearly up"), N_("Your table with {names} is waiting for you.")),
    "covered": (
        N_("A bot is playing for you"),
        N_("Your time ran out twice at your table with {names}. Open it to take your seat back."),
    ),
    "paused": (
        N_("Your table has stopped"),
        N_("Nobody is playing at your table with {names}. Open it to carry on."),
    ),
    "held_up": (
        N_("Your table is held up"),
        N_("{names} has been away for a long time. You can go on without waiting."),
    ),
    "nudge": (N_("Your move"), N_("{names} is waiting for you.")),
}


def notice_words(title: str, body: str, **params: str | list[str] | dict[str, str]) -> Words:
    """Words a notice in every language, from two messages marked with `N_`.

    A list among `params` reads as "Ana, Bo and Cy", and a dict has a text for each language.
    """
    words = {}
    for language in languages():
        texts = {key: _worded(value, language) for key, value in params.items()}
        words[language] = translate(language, title, **texts), translate(language, body, **texts)
    return words


def table_words(kind: str, names: list[str]) -> Words:
    return notice_words(*_TABLE_NOTICES[kind], names=names)


def checked_zone(given: object) -> str:
    """Returns the name of a time zone that came from outside. Raises RuleError."""
    if not is_zone(string(given, "zone", 64)):
        raise wrong("zone", '"America/Jamaica"', given)
    return str(given)


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def clock_words(moment: float, zone: str) -> dict[str, str]:
    """The time of day in a zone, by language."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    message = N_("{time} am") if local.hour < 12 else N_("{time} pm")
    clock = f"{local.hour % 12 or 12}:{local.minute:02}"
    return {language: translate(language, message, time=clock) for language in languages()}


def _worded(value: str | list[str] | dict[str, str], language: str) -> str:
    if isinstance(value, dict):
        return value[language]
    return value if isinstance(value, str) else _listed(value, language)


def _listed(names: list[str], language: str) -> str:
    if len(names) < 2:
        return "".join(names)
    first, last = ", ".join(names[:-1]), names[-1]
    if language == "es" and last.lower().startswith(("i", "í", "hi")):
        return f"{first} e {last}"  # a spelling rule, which a catalogue cannot hold
    return translate(language, N_("{names} and {last}"), names=first, last=last)
