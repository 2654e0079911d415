"""What only the server does for clubs: who may enter, their desks, results and ratings."""
