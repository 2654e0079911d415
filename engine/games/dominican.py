"""Dominican 200: Café rules with the pase corrido."""

from __future__ import annotations

from engine.games.cafe import Cafe


class Dominican(Cafe):
    id = "dominican"
    clockwise = False
    defaults = {
        **Cafe.defaults,
        "target": 200,
        "pass_points": 0,
        "capicu_points": 25,
        "chuchazo_points": 0,
        "redeal_doubles": 0,
        "corrido_points": 25,
    }
    allowed = {**Cafe.allowed, "corrido_points": range(1001)}

    def pass_award(self, seat: int, latest: int) -> tuple[int, int]:
        side, points = Cafe.pass_award(self, seat, latest)
        third_in_a_row = (seat + 1) % 4 == latest
        return side, points + (self.options["corrido_points"] if third_in_a_row else 0)
