"""Links in a paste. They are taken apart as text, and never fetched."""

import json
import re
from dataclasses import dataclass, field
from inspect import unwrap
from urllib.parse import parse_qsl, unquote, urlsplit

from games.fair.refusal import Refusal, quoted

_LINK = re.compile(
    r"(?<![^\s<(\"'])(?:https?://|/(?=(?:rounds|crash|verify)/)"
    r"|(?:localhost|[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,5})(?::[0-9]{1,5})?/(?=[a-z?#]))[^\s<>\"]+",
    re.IGNORECASE,
)
_ROUND = re.compile(r"/(?:rounds/([\w-]{1,64})|crash/(chain|crowd)/([0-9]{1,18}))/?$", re.ASCII)
_VERIFIER = re.compile(r"/verify/([\w-]{1,64})/([\w-]{1,64})/?$")

_split = unwrap(urlsplit)  # without its cache, which would keep the seeds in a pasted link


@dataclass(frozen=True)
class RoundLink:
    """A link to a round's public record. Only a crash round has a table."""

    host: str
    table: str
    key: str


@dataclass
class PastedLinks:
    to_round: RoundLink | None = None
    stated: dict[str, str] = field(default_factory=dict)  # our own addresses say what they mean

    def spelled_out(self, text: str) -> str:
        """With each link's host, path and parameters on lines of their own."""
        return _LINK.sub(lambda link: self._take_apart(link[0].rstrip(").,'")), text)

    def _take_apart(self, link: str) -> str:
        try:
            parts = _split(link if re.match("/|https?:", link, re.IGNORECASE) else f"//{link}")
        except ValueError:
            raise Refusal.of(
                "bad_link", "The link {link} cannot be read. Copy it again.", "q", link=quoted(link)
            ) from None
        if record := _ROUND.search(parts.path):
            self.to_round = RoundLink(parts.hostname or "", record[2] or "", record[1] or record[3])
            return ""
        fragment = parts.fragment.rpartition("?")[2]
        pairs = parse_qsl(parts.query) + parse_qsl(fragment)
        if (page := _VERIFIER.search(parts.path)) and pairs:
            self.stated |= {"operator": page[1], "game": page[2], **dict(pairs)}
            return ""
        if parts.path == "/verify/" and fragment.startswith("operator="):  # from "Copy link"
            self.stated |= dict(pairs)
            return ""
        path = unquote(f"{parts.path} {'' if '=' in fragment else fragment}").replace("/", " , ")
        lines = [v if k == "q" else f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in pairs]
        return "\n".join(["", f"//{parts.hostname or ''} , {path} ,", *lines, ""])
