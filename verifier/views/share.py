"""A link to one round that no log sees: a browser never sends what follows `#`."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.urls import reverse

from verifier.engine.inputs import is_personal


def link(operator: str, game: str, inputs: Mapping[str, str]) -> str:
    """`static/verifier/door.js` posts these values, and so does pasting the link."""
    values = {name: text for name, text in inputs.items() if text and not is_personal(name, text)}
    fragment = urlencode({"operator": operator, "game": game} | values, errors="replace")
    return f"{reverse('verify')}#{fragment}"
