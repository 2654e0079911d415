"""Clubs."""

from flask import Blueprint

routes = Blueprint("clubs", __name__, url_prefix="/api")
