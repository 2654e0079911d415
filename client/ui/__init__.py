"""Markup, controls, the router and what every screen shares."""
