"""The characters as a player meets them: choosing them, and what they say."""
