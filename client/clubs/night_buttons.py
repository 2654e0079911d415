"""The buttons that plan a club's night or open one. The desk's code is loaded only on a tap."""

from __future__ import annotations

from client.clubs.storage import stored_club
from client.ui.router import go
from client.ui.screen import Part


class NightButtons(Part):
    def __init__(self, club_id: str) -> None:
        self._club_id, self._is_starting = club_id, False

    async def do_repeat(self, night_id: str) -> None:
        from client.clubs.night_desks import start_night

        if not self._is_starting:
            self._is_starting = True
            try:
                club = await stored_club(self._club_id, night_id)
                go(await start_night(self._club_id, club, club.night(night_id)))
            finally:
                self._is_starting = False

    async def do_night(self, night_id: str) -> None:
        from client.clubs.night_desks import open_night

        await open_night(self._club_id, await stored_club(self._club_id, night_id), night_id)
