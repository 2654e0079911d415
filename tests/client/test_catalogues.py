from string import Formatter

import pytest
from babel.messages import Catalog

from server.site.catalogues import catalogues, templates, translated_languages, translations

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
