"""Headers on which Django's own parsers would fail with a 500."""

import re
from collections.abc import Iterable
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.http.multipartparser import MultiPartParserError

# Django hands a `charset`, and the one inside a `name*=` parameter, to any codec of Python's.
_ENCODED_PARAMETER = r";\s*\w+\*"
_ODD_CHARSET = r';\s*charset\s*=\s*+(?!"?(utf-?8|(us-)?ascii|iso-8859-1|latin-?1)\b)'
_UNREADABLE = {
    b"accept": re.compile(_ENCODED_PARAMETER),
    b"content-type": re.compile(f"{_ENCODED_PARAMETER}|{_ODD_CHARSET}", re.IGNORECASE),
    b"content-length": re.compile(r"\d{21}"),  # padded with zeros, it can be too long for `int`
}


def first_unreadable(headers: Iterable[tuple[bytes, bytes]]) -> str | None:
    """Its name."""
    for name, value in headers:
        if name in _UNREADABLE and _UNREADABLE[name].search(value.decode("latin-1")):
            return name.decode().title()
    return None


class UploadSafeRequest(WSGIRequest):
    def parse_file_upload(self, *arguments: Any) -> Any:
        """Each part of an upload has headers of its own."""
        try:
            return super().parse_file_upload(*arguments)
        except (LookupError, TypeError) as error:
            raise MultiPartParserError("A part's header cannot be read.") from error
