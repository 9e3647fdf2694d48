"""Paging by id, which costs the same however long a list is."""

from django.core.exceptions import BadRequest
from django.utils.translation import gettext

from games.fair import parsing
from games.fair.refusal import Refusal

NEWEST = 2**63 - 1


def cursor(text: str | None) -> int:
    """The id that a page starts below."""
    try:
        return parsing.whole_number(text, 0, NEWEST) if text else NEWEST
    except Refusal:
        raise BadRequest(
            gettext("The page marker in this address is damaged. Start from the first page.")
        ) from None
