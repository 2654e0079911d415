"""Tables on the relay."""

SCREENS = {"online": "screen:Online", "t": "table:OnlineTable"}
