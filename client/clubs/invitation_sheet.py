"""The sheet that shows a club's link, code and QR code."""

from __future__ import annotations

from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.ui.controls import dialog
from client.ui.markup import h
from client.ui.qr import qr_code


def invite_link(code: str) -> str:
    return full_address("#/clubs/join/" + code)


def show_invitation(code: str, is_on_server: bool) -> None:
    """Opens the sheet. Its button calls the screen's `do_share` with the link."""
    link = invite_link(code)
    dialog(
        t("Invite to the club"),
        h(
            "div.club-invite",
            is_on_server and qr_code(link, t("QR code to join the club")),
            h("b", spaced(code)),
            h("p.note", t("Scan it, or type this code under Clubs. Nobody needs an account.")),
        ),
        not is_on_server
        and h("p.problem", t("The code will work once this phone has been online.")),
        h("button.primary", t("Share the link"), do="share", arg=link, data_stay=True),
    )
