"""A device's tables, and its push subscriptions."""

from flask import Blueprint

routes = Blueprint("tables", __name__, url_prefix="/api")
