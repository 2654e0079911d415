"""A tournament night: the desk and the room."""

SCREENS = {
    "tournament": "event_list:Tournament",
    "event": "setup:NewEvent",
    "desk": "screen:Desk",
    "e": "room:Room",
}
