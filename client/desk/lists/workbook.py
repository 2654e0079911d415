"""The sheets of an XLSX file, read with what the browser already has."""

from __future__ import annotations

from browser import window

from client.platform.page import attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_PART = 4_000_000
_MOST_ROWS = 1000
_MOST_SHEETS = 8


def _directory(buffer: Any) -> dict[str, tuple[int, int, int]]:
    """Each file of a ZIP archive: its method, and where its data starts and ends."""
    view = window.DataView.new(buffer)
    end = buffer.byteLength - 22
    while view.getUint32(end, True) != 0x06054B50:
        end -= 1
        if end < buffer.byteLength - 2000:
            raise ValueError
    at, files = view.getUint32(end + 16, True), {}
    for _ in range(min(view.getUint16(end + 10, True), 200)):
        name, extra, comment = [view.getUint16(at + offset, True) for offset in (28, 30, 32)]
        local = view.getUint32(at + 42, True)
        start = local + 30 + view.getUint16(local + 26, True) + view.getUint16(local + 28, True)
        path = window.TextDecoder.new().decode(buffer.slice(at + 46, at + 46 + name))
        files[path] = (view.getUint16(at + 10, True), start, start + view.getUint32(at + 20, True))
        at += 46 + name + extra + comment
    return files


async def _xml(buffer: Any, entry: tuple[int, int, int]) -> Any:
    method, start, end = entry
    stream = window.Blob.new([buffer.slice(start, end)]).stream()
    if method:
        stream = stream.pipeThrough(window.DecompressionStream.new("deflate-raw"))
    reader, text = stream.pipeThrough(window.TextDecoderStream.new()).getReader(), ""
    while True:
        chunk = await reader.read()
        if chunk.done:
            return window.DOMParser.new().parseFromString(text, "application/xml")
        text += chunk.value
        if len(text) > _LARGEST_PART:
            raise ValueError


def _all(parent: Any, name: str) -> list[Any]:
    found = parent.getElementsByTagNameNS("*", name)
    return [found.item(index) for index in range(min(found.length, 5 * _MOST_ROWS))]


def _text(element: Any, name: str = "t") -> str:
    return "".join([part.textContent for part in _all(element, name)])


async def read_sheets(buffer: Any) -> list[list[list[str]]]:
    """The rows of each sheet. Raises if the file is not a workbook."""
    files, shared, found = _directory(buffer), [], []
    if "xl/sharedStrings.xml" in files:
        strings = await _xml(buffer, files["xl/sharedStrings.xml"])
        shared = [_text(item) for item in _all(strings, "si")]
    sheets = [path for path in files if path.startswith("xl/worksheets/") and path.endswith(".xml")]
    for path in sorted(sheets, key=lambda path: (len(path), path))[:_MOST_SHEETS]:
        sheet, rows = await _xml(buffer, files[path]), []
        for row in _all(sheet, "row")[:_MOST_ROWS]:
            cells: list[str] = []
            for cell in _all(row, "c")[:26]:
                column = ord(attribute(cell, "r")[:1] or "A") - ord("A")
                value = _text(cell, "v") or _text(cell)
                cells += [""] * (column - len(cells)) + [
                    shared[int(value)] if attribute(cell, "t") == "s" else value
                ]
            rows.append(cells)
        found.append(rows)
    if not found:
        raise ValueError
    return found
