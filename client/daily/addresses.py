"""Which screen an address under `daily/` opens. Each is imported only then."""

from __future__ import annotations

from client.ui.router import screen_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.screen import Screen

_PAGES = {
    "play": "attempt:DailyTable",
    "send": "challenge:SendChallenge",
    "challenge": "challenge:OpenChallenge",
    "send-back": "challenge:SendReply",
    "reply": "challenge:OpenReply",
    "try": "challenge_table:ChallengeTable",
}


def screen_at(path: list[str]) -> Screen:
    path = [*path, "", "", "", ""]
    return screen_named("client.daily." + _PAGES.get(path[0], "screen:DailyPage"), path)
