"""The former name of `imports`."""

from engine.tournament.imports import (  # noqa: F401
    KEY_LENGTH,
    MOST_DESK_EDITS,
    edits_between,
    edits_from_copy,
    edits_in_file,
    log_of_key,
)
