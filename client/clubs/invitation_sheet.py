"""The sheet that shows a club's link, code and QR code."""

from __future__ import annotations

from client.clubs.storage import log_name
from client.platform.language import t
from client.platform.net.http import full_address, spaced
from client.platform.storage.logs import open_log
from client.platform.transfer import share_link
from client.ui.controls import dialog
from client.ui.markup import h
from client.ui.qr import qr_code
from client.ui.screen import Part


class InvitationSheet(Part):
    def __init__(self, club_id: str) -> None:
        self._club_id = club_id

    async def do_invite(self, _: str) -> None:
        log = await open_log(log_name(self._club_id), prefixes=["club/code"])
        if log is None:
            return
        code = str(log.value("club/code", ""))
        link = full_address("#/clubs/join/" + code)
        dialog(
            t("Invite to the club"),
            h(
                "div.club-invite",
                log.has_synced and qr_code(link, t("QR code to join the club")),
                h("b", spaced(code)),
                h("p.note", t("Scan it, or type this code into Join. Nobody needs an account.")),
            ),
            not log.has_synced
            and h("p.problem", t("The code will work once this phone has been online.")),
            h("button.primary", t("Share the link"), do="share", arg=link, data_stay=True),
        )

    async def do_share(self, link: str) -> None:
        await share_link(link)
