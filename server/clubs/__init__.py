"""What only the server does for clubs: who may enter, ratings, and the daily board."""
