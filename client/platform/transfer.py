"""Handing a link or a file to the player, and reading a file from them."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import (
    feature,
    find,
    is_installed,
    is_ios,
    load_script,
    present,
    spawn,
    toast,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.platform.types import BrowserObject


async def share_link(address: str) -> None:
    navigator = window.navigator
    try:
        if feature(navigator, "share") is not None:
            await navigator.share({"url": address})
        elif feature(navigator, "clipboard") is not None:
            await navigator.clipboard.writeText(address)
            toast(t("Link copied"))
        else:  # plain HTTP has neither
            window.prompt(t("Copy this link"), address)
    except Exception:  # the player closed the share sheet
        pass


def download(name: str, kind: str, parts: Sequence[BrowserObject]) -> None:
    """Saves text or blobs as a file. An installed iOS app shares it, as a preview would trap it."""
    file = window.File.new(parts, name, {"type": kind})
    if is_installed() and is_ios() and _can_share(file):
        spawn(_share_file(file))
    else:
        _save(file)


def share_file(name: str, kind: str, parts: Sequence[BrowserObject]) -> None:
    """Offers a file, such as a picture, to the share sheet. Where there is none, saves it."""
    file = window.File.new(parts, name, {"type": kind})
    if _can_share(file):
        spawn(_share_file(file))
    else:
        _save(file)


def _can_share(file: BrowserObject) -> bool:
    navigator = window.navigator
    return feature(navigator, "canShare") is not None and navigator.canShare({"files": [file]})


def _save(file: BrowserObject) -> None:
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(file)
    link.download = file.name
    link.click()
    window.setTimeout(lambda: window.URL.revokeObjectURL(link.href), 60_000)


async def _share_file(file: BrowserObject) -> None:
    # Caught in JavaScript, since Brython keeps an error's message and drops its name.
    refusal = await window.navigator.share({"files": [file]}).then(
        lambda *_: "", lambda error: error.name
    )
    if refusal == "NotAllowedError":  # making the file took so long that the tap has lapsed
        _ask_for_a_tap(file)


def _ask_for_a_tap(file: BrowserObject) -> None:
    button = document.createElement("button")
    button.className = "primary file-ready"
    button.textContent = t("Save {file}", file=file.name)

    def tapped(_: BrowserObject) -> None:
        button.remove()
        spawn(_share_file(file))

    button.bind("click", tapped)
    dialog = find("dialog[open]")
    (document["screen"] if dialog is None else dialog).appendChild(button)
    button.focus()


async def file_text(file: BrowserObject) -> str:
    """Reads a file as UTF-8, UTF-16 or Windows-1252."""
    await load_script("chardet.min.js", "chardet")
    # A byte is added, since chardet overlooks an accent that ends the file.
    data = window.Uint8Array.new(await window.Blob.new([file, " "]).arrayBuffer())
    found = window.chardet.detect(data)
    decoder = window.TextDecoder.new(found if present(found) else "windows-1252")
    return decoder.decode(data.subarray(0, -1))
