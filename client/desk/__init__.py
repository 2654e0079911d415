"""A tournament night: the desk and the room."""

SCREENS = {"tournament": "events:Tournament", "desk": "screen:Desk", "e": "room:Room"}
