"""Club matches and leagues: who is let in, and how a live match's result reaches its league."""
