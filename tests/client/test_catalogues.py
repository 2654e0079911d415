from string import Formatter

import pytest
from babel.messages import Catalog

from server.catalogues import catalogues, template, translations


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("catalogue", [pytest.param(c, id=path.stem) for path, c in catalogues()])
def test_every_message_is_translated_with_its_placeholders(catalogue):
    english = Catalog()
    for message in template():
        english.add(message.id, message.id)
    wanted, found = translations(english), translations(catalogue)
    assert len(wanted) > 400
    assert set(found) == set(wanted)
    for message, text in found.items():
        assert placeholders(text) == placeholders(message), message
