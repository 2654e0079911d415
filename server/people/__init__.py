"""Whom a player has met, who may invite whom, invitations and standing tables."""
