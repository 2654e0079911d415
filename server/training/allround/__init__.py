"""Training the club player and the master of `engine.bots.allround`."""
