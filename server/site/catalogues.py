"""Gettext catalogues: `client/locale/LANGUAGE/` holds one for each folder of source that has text.

`python -m server.site.catalogues [DOMAIN...]` brings them up to date with the source.
"""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from engine.errors import quoted
from server.site.bundle import package_folder

_LOCALE = package_folder("client") / "locale"
_HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def translated_languages() -> list[str]:
    return sorted(path.name for path in _LOCALE.iterdir() if path.is_dir())


def catalogues(language: str) -> dict[str, Catalog]:
    """By domain, which is a folder's name, such as `table` or `engine.tournament`."""
    found = {}
    for path in sorted((_LOCALE / language).glob("*.po")):
        with path.open("rb") as file:
            found[path.stem] = read_po(file, locale=language)
    return found


def translations(catalogue: Catalog) -> dict[str, str]:
    """By English text; a singular and its plural are two entries."""
    found: dict[str, str] = {}
    for message in catalogue:
        if message.id and message.string and not message.fuzzy:
            forms = [message.id, message.string]
            english, theirs = [[form] if isinstance(form, str) else form for form in forms]
            found.update((key, text) for key, text in zip(english, theirs) if text)
    return found


def all_words(language: str) -> dict[str, str]:
    each = map(translations, catalogues(language).values())
    return {english: text for words in each for english, text in words.items()}


def _engine_messages(path: Path) -> Iterator[str]:
    """Its errors, and what it calls a value that has no key of its own, such as "a team's name"."""
    checks = ("whole", "one_of", "mapping", "sequence", "string", "wrong", "hex_text")
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        phrases = []
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in checks:
            phrases = node.args[1:2]
        elif isinstance(node, ast.Dict) and path.stem == "error_messages":
            phrases = node.values
        for phrase in phrases:
            if isinstance(phrase, ast.Constant) and " " in str(phrase.value):
                yield str(phrase.value)


def templates() -> dict[str, Catalog]:
    """Every message that the app can show, by domain."""
    client, engine = package_folder("client"), package_folder("engine")
    found: dict[str, Catalog] = defaultdict(lambda: Catalog(project="Knock"))
    keywords = {"t": None, "N_": None, "tn": (1, 2)}
    for name, _, message, _, _ in extract_from_dir(client, keywords=keywords):
        found[".".join(Path(name).parent.parts) or "app"].add(message)
    page = (client / "static/index.html").read_text("utf-8")
    for message in re.findall(r" data-t\b[^>]*>([^<]+)<", page):
        found["app"].add(message)
    for value in (list[int](), dict[str, int](), 10**16):
        found["engine"].add(quoted(value))
    for path in sorted(engine.rglob("*.py")):
        for message in _engine_messages(path):
            found[".".join(path.relative_to(engine.parent).parent.parts)].add(message)
    return found


def update_catalogues(domains: list[str]) -> None:
    """A message that another domain has already translated is copied from there."""
    wanted = templates()
    for language in translated_languages():
        existing = catalogues(language)
        known = {message.id: message.string for each in existing.values() for message in each}
        known = {key: text for key, text in known.items() if any(text or "")}
        for domain in domains or wanted:
            own = {message.id: message.string for message in existing.get(domain, ())}
            catalogue = Catalog()  # with no locale, so with one singular and one plural
            for message in wanted[domain]:
                if message.id:
                    mine = own.get(message.id)
                    catalogue.add(message.id, mine if any(mine or "") else known.get(message.id))
            with (_LOCALE / language / f"{domain}.po").open("wb") as file:
                file.write(_HEADER)
                write_po(file, catalogue, width=100, omit_header=True)


if __name__ == "__main__":
    update_catalogues(sys.argv[1:])
