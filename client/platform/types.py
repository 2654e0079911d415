"""Names for what the browser hands us, which mypy cannot see into, and for what it keeps."""

from typing import Any, Literal

Element = Any
"""A node of the page."""

BrowserObject = Any
"""Any other JavaScript object, such as an event, a file or a socket."""

SettingName = Literal[
    "arrived", "author", "clubs", "coloured_pips", "counting_for", "daily", "daily_strongest",
    "declined", "event_clock", "explained", "face", "flag", "game", "guests", "has_played",
    "home_game", "language", "large_tiles", "leaving", "muted", "name", "nights", "notices",
    "opponents", "options", "pace", "partner", "people", "place", "push_key", "saved_rules",
    "secret", "short_match", "show_count", "show_hard", "show_passes", "sound", "spoken_moves",
    "table", "theme", "together", "vibration", "yard_offered",
]  # fmt: skip
