"""Who is waiting for a quick match."""

from flask import Blueprint

from engine.online.types import QuickLobby
from server.api.requests import device, relay

routes = Blueprint("lobbies", __name__, url_prefix="/api")


@routes.get("/lobbies")
def list_lobbies() -> dict[str, list[QuickLobby]]:
    return {"lobbies": relay().quick_lobbies(device())}
