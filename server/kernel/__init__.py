"""Making the grandmaster's kernel fast: Numba here, and JavaScript for the browser."""
