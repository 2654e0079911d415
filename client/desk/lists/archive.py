"""Unzipping and parsing a workbook with what the browser already has."""

from __future__ import annotations

from browser import window

from engine.errors import RuleError
from engine.lists.workbook import LARGEST_UNZIPPED, is_needed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject, Element

_END_OF_DIRECTORY = 0x06054B50
_MOST_FILES = 500


def _directory(buffer: BrowserObject) -> dict[str, tuple[int, int, int]]:
    """Each file of a ZIP archive: its method, and where its data starts and ends."""
    view = window.DataView.new(buffer)
    end = buffer.byteLength - 22
    while view.getUint32(end, True) != _END_OF_DIRECTORY:
        end -= 1
        if end < buffer.byteLength - 2000:
            raise ValueError
    at, files = view.getUint32(end + 16, True), {}
    for _ in range(min(view.getUint16(end + 10, True), _MOST_FILES)):
        name, extra, comment = [view.getUint16(at + offset, True) for offset in (28, 30, 32)]
        local = view.getUint32(at + 42, True)
        start = local + 30 + view.getUint16(local + 26, True) + view.getUint16(local + 28, True)
        path = window.TextDecoder.new().decode(buffer.slice(at + 46, at + 46 + name))
        files[path] = (view.getUint16(at + 10, True), start, start + view.getUint32(at + 20, True))
        at += 46 + name + extra + comment
    return files


async def _inflated(data: BrowserObject, is_packed: bool, most: int) -> str:
    stream = window.Blob.new([data]).stream()
    if is_packed:
        stream = stream.pipeThrough(window.DecompressionStream.new("deflate-raw"))
    reader = stream.pipeThrough(window.TextDecoderStream.new()).getReader()
    chunks: list[str] = []
    while not (chunk := await reader.read()).done:
        chunks.append(chunk.value)
        most -= len(chunks[-1])
        if most < 0:
            raise RuleError("workbook_too_large", limit=LARGEST_UNZIPPED >> 20)
    return "".join(chunks)


def composed(text: str) -> str:
    """Joins each accent to its letter, since a Mac writes them apart."""
    return window.String.prototype.normalize.call(text)


class BrowserXml:
    """The browser's parser, as a workbook asks for it."""

    def parse(self, text: str) -> Element | None:
        page = window.DOMParser.new().parseFromString(text, "application/xml")
        return None if page.querySelectorAll("parsererror").length else page.documentElement

    def find(self, node: Element, path: str) -> list[Element]:
        return list(node.querySelectorAll(":scope>" + path.replace("/", ">")))

    def attributes(self, node: Element) -> dict[str, str]:
        names = node.getAttributeNames()
        return {name.rpartition(":")[2]: node.getAttribute(name) for name in names}

    def text(self, node: Element) -> str:
        return composed(node.textContent)


async def workbook_parts(buffer: BrowserObject) -> dict[str, str]:
    """Unzips a workbook's XML files, by name. Raises RuleError."""
    parts: dict[str, str] = {}
    room = LARGEST_UNZIPPED
    try:
        for path, (method, start, end) in _directory(buffer).items():
            if is_needed(path):
                parts[path] = await _inflated(buffer.slice(start, end), method != 0, room)
                room -= len(parts[path])
    except RuleError:
        raise
    except Exception:  # cut short, or packed in a way that this browser cannot undo
        raise RuleError("unreadable_list") from None
    return parts
