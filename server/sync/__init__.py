"""The server's half of sync: each account's matches and logs."""
