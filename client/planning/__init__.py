"""The one way to plan a night, with or without a club, and the list of those planned."""

SCREENS = {"event": "screen:PlanNight", "tournament": "your_nights:YourNights"}
