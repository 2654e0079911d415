"""`knock season`."""
