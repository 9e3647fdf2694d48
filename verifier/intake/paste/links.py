"""Links in a paste. They are taken apart as text, and never fetched."""

import re
from inspect import unwrap
from urllib.parse import parse_qsl, unquote, urlsplit

from games.fair.refusal import Refusal, quoted
from verifier.engine.inputs import as_hash
from verifier.intake.paste import labels
from verifier.intake.paste.found import Found, Label, RoundLink

_LINK = re.compile(
    r"(?<![^\s<(\"'])(?:https?://|/(?=(?:rounds|crash|verify)/)"
    r"|(?:localhost|[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})(?::[0-9]{1,5})?/(?=[a-z?#]))[^\s<>\"]+",
    re.IGNORECASE,
)
_ROUND = re.compile(r"/(?:rounds/([\w-]{1,64})|crash/(chain|crowd)/([0-9]{1,18}))/?$", re.ASCII)
_VERIFIER = re.compile(r"/verify/([\w-]+)/([\w-]+)/?$")
_INITIALS = {"s": "server_seed", "c": "client_seed", "n": "nonce"}  # only when all three come

_split = unwrap(urlsplit)  # without its cache, which would keep the seeds in a pasted link


def read(text: str, found: Found) -> str:
    """Returns the text around the links, with whatever they carry for a paste box."""
    return _LINK.sub(lambda link: _take_apart(link[0].rstrip(").,'"), found), text)


def _take_apart(link: str, found: Found) -> str:
    try:
        parts = _split(link if re.match("/|https?:", link, re.IGNORECASE) else f"//{link}")
    except ValueError:
        raise Refusal.of(
            "bad_link", "The link {link} cannot be read. Copy it again.", "q", link=quoted(link)
        ) from None
    if record := _ROUND.search(parts.path):
        found.round_link = RoundLink(parts.hostname or "", record[2] or "", record[1] or record[3])
        return ""
    if page := _VERIFIER.search(parts.path):
        found.labelled += [(Label("operator"), page[1]), (Label("game"), page[2])]
    else:
        found.mentions += [parts.hostname or "", unquote(parts.path)]
    found.loose += re.findall(r"\b[0-9a-fA-F]{64}\b", parts.path)
    carried = []
    for query in (parts.query, parts.fragment.rpartition("?")[2]):
        pairs = parse_qsl(query, keep_blank_values=True)
        if dict(pairs).keys() >= _INITIALS.keys():
            pairs = [(_INITIALS.get(key, key), value) for key, value in pairs]
        for key, value in pairs:
            if (
                value and page and key.lower() in labels.FIELDS
            ):  # our own addresses say just what they mean
                found.labelled.append((Label(key.lower()), value))
            elif value and (label := labels.meaning(key)):
                found.labelled.append((label, value))
            elif key == "q":
                carried.append(value)
            elif digest := as_hash(value or key.lstrip("/")):
                found.loose.append(digest)
            elif value:
                found.values.append(value)
    return "\n".join(carried)
