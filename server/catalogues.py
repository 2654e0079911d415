"""Gettext catalogues. `python -m server.catalogues` brings them up to date with the source."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from engine.errors import quoted
from engine.wording import ERRORS
from server.bundle import package_folder


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    for path in sorted((package_folder("client") / "locale").glob("*.po")):
        with path.open("rb") as file:
            yield path, read_po(file, locale=path.stem)


def translations(catalogue: Catalog) -> dict[str, str]:
    """By English text; a singular and its plural are two entries."""
    found: dict[str, str] = {}
    for message in catalogue:
        if message.id and message.string and not message.fuzzy:
            forms = [message.id, message.string]
            english, theirs = [[form] if isinstance(form, str) else form for form in forms]
            found.update((key, text) for key, text in zip(english, (theirs[0], theirs[-1])) if text)
    return found


def _phrases_in_errors() -> Iterator[str]:
    """What the engine calls a value that has no key of its own, such as "a team's name"."""
    yield from map(quoted, ([], {}, 10**16))
    checks = ("whole", "one_of", "mapping", "sequence", "string", "wrong", "hex_text")
    for path in sorted(package_folder("engine").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in checks:
                phrase = getattr(node.args[1], "value", None)
                if isinstance(phrase, str) and " " in phrase:
                    yield phrase


def template() -> Catalog:
    """Every message that the app can show."""
    client, messages = package_folder("client"), Catalog(project="Knock")
    keywords = {"t": None, "N_": None, "tn": (1, 2)}
    for path, _, message, _, _ in extract_from_dir(client, keywords=keywords):
        messages.add(message, locations=[(path, 0)])
    page = (client / "static/index.html").read_text("utf-8")
    for message in re.findall(r" data-t\b[^>]*>([^<]+)<", page):
        messages.add(message, locations=[("static/index.html", 0)])
    for message in [*ERRORS.values(), *_phrases_in_errors()]:
        messages.add(message, locations=[("../engine/wording.py", 0)])
    return messages


def update_catalogues() -> None:
    for path, catalogue in catalogues():
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    update_catalogues()
