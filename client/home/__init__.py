"""The places in the bar, and moving to another address."""

SCREENS = {
    "": "screen:Home",
    "learning": "learning:Learning",
    "real-tiles": "real_tiles:RealTiles",
    "me": "me:Me",
    "install": "safari_transfer:Install",
    "trust": "trust_guide:TrustGuide",
    "moved": "moved:Moved",
    "arrive": "safari_transfer:Arrive",
}
