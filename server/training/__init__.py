"""Self-play training of the master bot. Needs requirements-training.txt; the app does not."""
