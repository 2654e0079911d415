"""A tournament night: the desk and the room."""

SCREENS = {
    "tournament": "event_list:YourNights",
    "desk": "screen:Desk",
    "e": "room:Room",
}
