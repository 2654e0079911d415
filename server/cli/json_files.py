"""Reading JSON as people save it: one value, a list, or one per line; any BOM or line ending."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import charset_normalizer
import click

LARGEST_FILE = 64 * 2**20
_ENCODINGS = ["utf_16", "utf_8", "cp1252", "utf_16_le"]
"""In order of preference. The library's own ranking takes a list with emoji for Windows-1252."""


def read_text(source: BinaryIO) -> str:
    data = source.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise click.ClickException(f"{source.name} is over the limit of {LARGEST_FILE >> 20} MB")
    return decode(data)


def decode(data: bytes) -> str:
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    if not readings:
        raise click.ClickException("that is not text in UTF-8, UTF-16 or Windows-1252")
    return str(min(readings, key=lambda r: ("\0" in str(r)[:4], _ENCODINGS.index(r.encoding))))


def json_values(text: str, name: str, first_line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each value with the line it starts on. A top-level list gives its items."""
    decoder = json.JSONDecoder()
    offset, line = 0, first_line
    while True:
        start = offset
        while start < len(text) and text[start] in " \t\r\n\ufeff\x1a":
            start += 1
        if start == len(text):
            return
        line += text.count("\n", offset, start)
        try:
            value, offset = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno + first_line - 1}, column {error.colno}"
            raise click.ClickException(f"{name}, {place}: not JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            cause = "nested too deeply, or holds too long a number"
            raise click.ClickException(f"{name}, line {line}: {cause}") from None
        for item in value if isinstance(value, list) else [value]:
            yield line, item
        line += text.count("\n", start, offset)
