"""What belongs to a person and is no match, pad, event or club: a name, choices and nights."""
