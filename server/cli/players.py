"""`knock players`."""
