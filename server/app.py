"""The Flask application."""

from flask import Flask, Response

from server.pages import pages
from server.site import POLICY, build_site


def create_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.redirect_defaults = False
    app.register_blueprint(pages(build_site(relay=True)))

    @app.get("/healthz")
    def health() -> dict[str, bool]:
        return {"ok": True}

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY + "; frame-ancestors 'none'"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    return app
