"""The part of the host's page about the network: the choice of address, and the certificate."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from server.lan.presence import Presence
from server.refusal import Refusal


def network_section(presence: Presence, is_new_database: bool) -> Blueprint:
    routes = Blueprint("network", __name__)

    @routes.app_context_processor
    def facts() -> dict[str, object]:
        return {"presence": presence, "is_new_database": is_new_database}

    @routes.post("/address")
    def choose_address() -> ResponseReturnValue:
        try:
            presence.choose(request.form.get("address", ""))
        except Refusal:
            return redirect("./?unchosen", 303)
        return redirect("./", 303)

    return routes
