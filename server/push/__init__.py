"""Web Push: notices for players who have closed the app."""
