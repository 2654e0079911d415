"""The career: five places, a rating and a weekly cup, all worked out from marked matches."""

LOG_NAME = "career:mine"
"""What matches cannot say: the results of deleted ones, and of the cup's other tables."""
DELETED = "deleted/"
