"""QR codes, drawn by the server."""

from __future__ import annotations

from browser import window

from client.ui.markup import Markup, h


def qr_code(address: str, label: str) -> Markup:
    return h("img.qr", src="api/qr?text=" + window.encodeURIComponent(address), alt=label)
