"""Matches written down: records, the referee, summaries and the checkable shuffle."""
