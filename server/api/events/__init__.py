"""A tournament night's live side: desks share a log, the room reads it, and tables write back."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from server.api.events import copies, desks, room, tables
from server.events.policy import DeskPolicy
from server.sync.logs import define_kind

routes = Blueprint("events", __name__)
for _part in (copies, desks, room, tables):
    routes.register_blueprint(_part.routes, url_prefix="/api/events")


@routes.record
def _start(state: BlueprintSetupState) -> None:
    extensions = state.app.extensions
    extensions["desks"] = DeskPolicy(extensions["store"], lambda: extensions["relay"])
    define_kind("desk", extensions["desks"])
    copies.give_stored_events_logs(extensions["store"])
