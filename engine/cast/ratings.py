RATINGS: dict[str, int] = {}
