"""Kept until client/app.py stops naming it."""
