"""QR codes, drawn by the server. One that cannot be fetched gives way to a note."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.ui.markup import Markup, h, render

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject


def qr_code(address: str, label: str) -> Markup:
    return h("img.qr", src="api/qr?text=" + window.encodeURIComponent(address), alt=label)


def _explain_the_missing(failure: BrowserObject) -> None:
    if failure.target.matches("img.qr"):
        words = t("There is no QR code while the server is out of reach.")
        failure.target.outerHTML = render([h("p.problem", words, role="status")])


document.addEventListener("error", _explain_the_missing, True)
