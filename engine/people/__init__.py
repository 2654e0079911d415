"""The people whom a player knows: what the server says of them, and the links that they send."""
