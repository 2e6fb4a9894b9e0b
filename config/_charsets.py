"""Django decodes a query with whichever of Python's codecs the Content-Type names."""

import codecs
from functools import lru_cache

from django.utils.http import parse_header_parameters

# Plain text in any real charset, and something else to hex, utf-7, punycode and the escapes.
_PROBE = "a=+-\\u0041"


@lru_cache(maxsize=32)
def readable(content_type: str) -> bool:
    try:
        charset = parse_header_parameters(content_type)[1].get("charset")
        if charset is None or not _known(charset):
            return True
        return _PROBE.encode().decode(charset, "replace") == _PROBE
    except (LookupError, ValueError):
        return False


def _known(charset: str) -> bool:
    """Django ignores one that is not."""
    try:
        codecs.lookup(charset)
    except LookupError:
        return False
    return True
