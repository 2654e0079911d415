"""Handing a link or a file to the player, and reading a file from them."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import feature, toast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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


def download(name: str, kind: str, parts: list[str]) -> None:
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(window.Blob.new(parts, {"type": kind}))
    link.download = name
    link.click()
    window.setTimeout(lambda: window.URL.revokeObjectURL(link.href), 60_000)


def decoded(buffer: Any) -> str:
    """Text in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    data = window.Uint8Array.new(buffer)
    start = [int(byte) for byte in (data.slice(0, 4).join(",") or "1").split(",")]
    encoding = "utf-8"
    if start[:2] == [254, 255] or start[0] == 0:
        encoding = "utf-16be"
    elif start[:2] == [255, 254] or start[1:2] == [0]:
        encoding = "utf-16le"
    try:
        return window.TextDecoder.new(encoding, {"fatal": True}).decode(data)
    except Exception:
        return window.TextDecoder.new("windows-1252").decode(data)
