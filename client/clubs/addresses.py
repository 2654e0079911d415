"""Which screen an address under `clubs/` opens. Each is imported only then."""

from __future__ import annotations

from client.ui.router import screen_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.screen import Screen

_OUTSIDE = {
    "": "club_list:ClubList",
    "join": "join_page:JoinPage",
    "public": "public:PublicClub",
    "count": "pad_result_form:PadResultForm",
}
_INSIDE = {
    "season": "season:SeasonPage",
    "screen": "season:Projector",
    "nights": "nights:NightsPage",
    "members": "members:MembersPage",
    "member": "member:MemberPage",
    "best": "best:BestPage",
    "settings": "settings:SettingsPage",
}


def screen_at(path: list[str]) -> Screen:
    """The screen for an address. A club's own pages are `clubs/ID` and `clubs/ID/PAGE`."""
    path = [*path, "", "", ""]
    page = _OUTSIDE.get(path[0]) or _INSIDE.get(path[1], "front:FrontPage")
    return screen_named("client.clubs." + page, path)
