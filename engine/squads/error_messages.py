"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "no_such_finish": "those hands must take one squad just to {target}, and leave the other short",
    "level_squads": "the score is level, so say which squad won",
    "squad_count": "a league has from 2 to {limit} squads",
    "squad_twice": "two squads are called {found}",
}
