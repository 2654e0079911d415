"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "list_too_long": "a list may be at most {limit} characters long",
    "too_many_lines": "a list may have at most {limit} lines",
    "list_too_large": "a list's file may be at most {limit} MB",
    "workbook_too_large": "a workbook may be at most {limit} MB once unpacked; save it as CSV",
    "unreadable_list": "that file is not a list that Knock can read; save it as CSV or XLSX",
}
