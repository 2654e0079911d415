"""The home screen."""

SCREENS = {
    "": "screen:Home",
    "install": "safari_transfer:Install",
    "trust": "trust_guide:TrustGuide",
    "moved": "moved:Moved",
    "arrive": "safari_transfer:Arrive",
}
