"""Gettext catalogues: `client/locale/LANGUAGE/` holds one for each folder of source that has text.

The app is sent those of `client` and `engine`. The server words its own pages and notices with
those named `server.*`. `python -m server.site.catalogues [DOMAIN...]` brings them up to date.
"""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from babel import negotiate_locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from engine.errors import quoted
from server.site.bundle import package_folder

_LOCALE = package_folder("client") / "locale"
_HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def translated_languages() -> list[str]:
    return sorted(path.name for path in _LOCALE.iterdir() if path.is_dir())


@cache
def languages() -> list[str]:
    return ["en", *translated_languages()]


def nearest_language(tag: str) -> str:
    """The language that we have for a tag such as `es-PR`, or else English."""
    return negotiate_locale([tag.lower().replace("-", "_")], languages(), aliases={}) or "en"


def N_(message: str) -> str:
    """Marks the server's text for the catalogues, to be passed to `translate` later."""
    return message


def translate(language: str, message: str, **params: object) -> str:
    """Words one of the server's messages in a language."""
    return _server_words(language).get(message, message).format(**params)


@cache
def _server_words(language: str) -> dict[str, str]:
    return _merged(catalogues(language, "server.*").values())


def app_words(language: str) -> dict[str, str]:
    """Every translation that a phone needs, by English text."""
    found = catalogues(language)
    return _merged(found[domain] for domain in found if not domain.startswith("server."))


def _merged(several: Iterable[Catalog]) -> dict[str, str]:
    return {english: text for each in several for english, text in translations(each).items()}


def catalogues(language: str, domains: str = "*") -> dict[str, Catalog]:
    """Reads a language's catalogues, by domain: a folder, such as `table` or `server.push`."""
    found = {}
    for path in sorted((_LOCALE / language).glob(domains + ".po")):
        with path.open("rb") as file:
            found[path.stem] = read_po(file, locale=language)
    return found


def translations(catalogue: Catalog) -> dict[str, str]:
    """A catalogue's translations, by English text. A singular and its plural are two entries."""
    found: dict[str, str] = {}
    for message in catalogue:
        if message.id and message.string and not message.fuzzy:
            forms = [message.id, message.string]
            english, theirs = [[form] if isinstance(form, str) else form for form in forms]
            found.update((key, text) for key, text in zip(english, theirs) if text)
    return found


def _engine_messages(path: Path) -> Iterator[str]:
    """Yields an engine module's errors, and its words for values, such as "a team's name"."""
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
    """Every message that the app or the server can show, by domain."""
    client, engine, server = map(package_folder, ("client", "engine", "server"))
    found: dict[str, Catalog] = defaultdict(lambda: Catalog(project="Knock"))
    keywords = {"t": None, "N_": None, "tn": (1, 2)}
    for name, _, message, _, _ in extract_from_dir(client, keywords=keywords):
        found[".".join(Path(name).parent.parts) or "app"].add(message)
    for name, _, message, _, _ in extract_from_dir(server, keywords={"N_": None}):
        found[".".join(("server", *Path(name).parent.parts))].add(message)
    for template in sorted(server.glob("host/templates/*.html")):
        for message in re.findall(r'\bt\("(.+?)"\)', template.read_text("utf-8")):
            found["server.host"].add(message)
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
    """Rewrites catalogues from the source, reusing what any domain has already translated."""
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
