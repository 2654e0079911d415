"""The daily deal, and hands sent to a friend as a challenge."""
