"""Serving the app's files."""

import json
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, jsonify, request

from server.site.build import Site

_LONGEST_NOTE = 400


def pages(site: Site) -> Blueprint:
    blueprint = Blueprint("pages", __name__)

    @blueprint.get("/manifest.json")
    def manifest() -> Response:
        """Serves the manifest, with any note that Safari must pass to the installed iOS app."""
        if not (carried := request.args.get("carry", "")[:_LONGEST_NOTE]):
            return file("manifest.json")
        start = "./?" + urlencode({"carry": carried})
        return jsonify({**json.loads(site["manifest.json"].body), "start_url": start})

    @blueprint.get("/", defaults={"path": "index.html"})
    @blueprint.get("/<path:path>")
    def file(path: str) -> Response:
        found = site.get(path) or abort(404)
        response = Response(found.body, content_type=found.content_type)
        if encoding := request.accept_encodings.best_match(["br", "gzip"]):
            packed = found.in_brotli if encoding == "br" else found.gzipped
            if len(packed) < len(found.body):
                response.data, response.content_encoding = packed, encoding
        response.vary.add("Accept-Encoding")
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if found.is_hashed else "no-cache"
        response.set_etag(found.digest, weak=True)
        response.make_conditional(request)
        return response

    return blueprint
