from string import Formatter

import pytest
from babel.messages import Catalog

from server.site.catalogues import (
    app_words,
    catalogues,
    nearest_language,
    templates,
    translate,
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
    merged = {}
    for domain, catalogue in CATALOGUES[language].items():
        for english, text in translations(catalogue).items():
            assert merged.setdefault(english, text) == text, domain


def test_the_server_has_its_own_domains_which_no_phone_is_sent():
    for domain, message, spanish in (
        ("server.host", "Save a backup", "Guardar una copia"),
        ("server.push", "Your table is full", "Tu mesa está llena"),
    ):
        assert message in TEMPLATES[domain]
        assert (translate("es", message), translate("en", message)) == (spanish, message)
        assert message not in app_words("es")


def test_a_notice_is_in_the_nearest_language_that_we_have():
    tags = ("es", "es-PR", "en-GB", "est", "fr", "")
    assert [nearest_language(tag) for tag in tags] == ["es", "es", "en", "en", "en", "en"]
