"""The coach: hints, odds and reviews."""
