"""Clubs: their members, nights and seasons."""
