"""The device's half of sync. It does no I/O of its own."""
