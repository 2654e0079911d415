"""People: those whom I have played, inviting them, standing tables, and Join."""

SCREENS = {
    "people": "screen:People",
    "person": "person:PersonPage",
    "invite": "invite:InviteMore",
    "standing": "standing:StandingPage",
    "weekly": "standing_form:StandingForm",
    "join": "join:Join",
}
