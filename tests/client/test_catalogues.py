from string import Formatter

import pytest
from babel.messages import Catalog

from server.site.catalogues import (
    all_words,
    catalogues,
    templates,
    translated_languages,
    translations,
)

TEMPLATES = templates()
CATALOGUES = {language: catalogues(language) for language in translated_languages()}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", CATALOGUES)
@pytest.mark.parametrize("domain", TEMPLATES)
def test_every_message_is_translated_with_its_placeholders(language, domain):
    english = Catalog()
    for message in TEMPLATES[domain]:
        english.add(message.id, message.id)
    wanted, found = translations(english), translations(CATALOGUES[language][domain])
    assert wanted
    assert set(found) == set(wanted)
    for message, text in found.items():
        assert placeholders(text) == placeholders(message), message


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_message_reads_the_same_in_every_catalogue(language):
    """A phone gets them as one, so a word with two meanings needs two English messages."""
    merged = all_words(language)
    for domain, catalogue in CATALOGUES[language].items():
        assert translations(catalogue).items() - merged.items() == set(), domain
