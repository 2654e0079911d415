"""The home screen."""

SCREENS = {
    "": "screen:Home",
    "install": "safari_transfer:Install",
    "arrive": "safari_transfer:Arrive",
}
