"""The one way to plan a night, with or without a club."""

SCREENS = {"event": "screen:PlanNight"}
