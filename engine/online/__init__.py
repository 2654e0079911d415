"""What the relay and the app say to each other."""
