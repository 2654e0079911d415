"""The versions by which an app and a server tell whether they can work together."""

PROTOCOL = 1
"""Goes up when a message changes its meaning."""
RELEASE = 2
"""Goes up when a game gains a house rule or an action that earlier apps would misread."""
