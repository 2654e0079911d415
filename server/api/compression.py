"""Compressing a long reply, without holding up the tables."""

import zlib

from flask import Response, request

from server.limits import yield_to_tables

_SMALLEST = 1000
_BYTES_A_SLICE = 32_000
_AS_GZIP = 31


def compressed(response: Response) -> Response:
    """The reply in gzip, if it is long and the caller accepts that. For `after_request`."""
    data = response.get_data()
    if len(data) < _SMALLEST or not request.accept_encodings["gzip"]:
        return response
    packer, parts = zlib.compressobj(wbits=_AS_GZIP), []
    for first in range(0, len(data), _BYTES_A_SLICE):
        parts.append(packer.compress(data[first : first + _BYTES_A_SLICE]))
        yield_to_tables()
    response.set_data(b"".join([*parts, packer.flush()]))
    response.content_encoding = "gzip"
    return response
