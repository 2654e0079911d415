"""A tournament night: the desk and the room."""

SCREENS = {
    "desk": "screen:Desk",
    "e": "room:Room",
}
