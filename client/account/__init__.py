"""A player's devices, and the ways back to their history."""

SCREENS = {
    "devices": "devices:Devices",
    "played-before": "played_before:PlayedBefore",
    "phrase": "phrase:Phrase",
    "take-over": "takeover:TakeOver",
}
