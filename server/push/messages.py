"""What notices say. They are worded on the server, since a closed app cannot word them."""

from server.site.catalogues import N_, languages, translate

Words = dict[str, tuple[str, str]]
"""A notice's title and body, by language."""

_TABLE_NOTICES = {
    "your_move": (N_("Your move"), N_("At your table with {names}.")),
    "hand_over": (N_("The hand is over"), N_("See how it ended at your table with {names}.")),
    "match_over": (N_("The match is over"), N_("See who won at your table with {names}.")),
    "rematch": (N_("Play again?"), N_("Your table with {names} is waiting for you.")),
    "table_full": (N_("Your table is full"), N_("Start your match with {names}.")),
    "deadline": (N_("Your time is nearly up"), N_("Your table with {names} is waiting for you.")),
    "nudge": (N_("Your move"), N_("{names} is waiting for you.")),
}


def notice_words(title: str, body: str, **params: str | list[str]) -> Words:
    """Words a notice in every language, from two messages marked with `N_`.

    A list among `params` reads as "Ana, Bo and Cy".
    """
    words = {}
    for language in languages():
        texts = {
            key: value if isinstance(value, str) else _listed(value, language)
            for key, value in params.items()
        }
        words[language] = translate(language, title, **texts), translate(language, body, **texts)
    return words


def table_words(kind: str, names: list[str]) -> Words:
    return notice_words(*_TABLE_NOTICES[kind], names=names)


def _listed(names: list[str], language: str) -> str:
    if len(names) < 2:
        return "".join(names)
    first, last = ", ".join(names[:-1]), names[-1]
    if language == "es" and last.lower().startswith(("i", "í", "hi")):
        return f"{first} e {last}"  # a spelling rule, which a catalogue cannot hold
    return translate(language, N_("{names} and {last}"), names=first, last=last)
