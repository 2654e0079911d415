"""The score pad, for real tiles."""

SCREENS = {"scorepad": "setup:PadSetup", "pad": "screen:PadScreen"}
