"""A tournament night's live side: desks share a log, the room reads it, and tables write back."""

from flask import Blueprint

from server.api.events import officials, room, seats, tables

routes = Blueprint("events", __name__)
for _part in (officials, room, seats, tables):
    routes.register_blueprint(_part.routes, url_prefix="/api/events")
