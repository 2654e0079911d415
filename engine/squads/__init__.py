"""Club matches and leagues: what their logs of edits add up to."""
