"""The coach: advice at the table, the review of a hand, and progress over a history."""

SCREENS = {"review": "review:Review", "progress": "progress:Progress"}
