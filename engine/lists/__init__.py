"""Reading sign-up lists."""
