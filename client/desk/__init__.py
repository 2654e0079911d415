"""A tournament night: the desk and the room."""

SCREENS = {
    "tournament": "events:Tournament",
    "event": "setup:NewEvent",
    "desk": "screen:Desk",
    "e": "room:Room",
}
