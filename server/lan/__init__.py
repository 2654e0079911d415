"""The server on its local network: its address, its lasting name and its own HTTPS."""
