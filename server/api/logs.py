"""Logs of edits: pads, desks and clubs."""

from flask import Blueprint

routes = Blueprint("logs", __name__, url_prefix="/api")
