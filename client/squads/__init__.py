"""Club against club: a club match on several tables, and a league of them."""

SCREENS = {
    "squads": "setup:screen_for",
    "club-match": "desk:screen_for",
    "league": "league:LeagueScreen",
    "s": "public:screen_for",
}
