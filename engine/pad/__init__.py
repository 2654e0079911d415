"""A score pad's sheet, from its edits."""
