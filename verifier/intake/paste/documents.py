"""JSON in a paste, whatever its keys' case and however they are nested."""

import json
import re

from games.fair.refusal import Refusal
from verifier.engine.inputs import as_hash
from verifier.intake.json_records import MAX_NESTING, TOO_DEEP
from verifier.intake.paste import labels
from verifier.intake.paste.found import Found, Label

_START = re.compile(r'\A\s*(?:\{|\[\s*[\[{"])|(?<!\S)\{\s*"')
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|[\[\]{}]', re.DOTALL)
# Numbers stay text, so that none passes through a float. Objects are tuples of their members.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple, strict=False
)


def read(text: str, found: Found) -> str:
    """Returns the text around the JSON."""
    _check_nesting(text)
    around = []
    while start := _START.search(text):
        at = start.end() - len(start[0].lstrip())
        try:
            document, end = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise Refusal.of(
                "bad_json",
                "This looks like JSON, but cannot be read at line {line}, column {column}. Copy all of it.",
                "q",
                line=error.lineno,
                column=error.colno,
            ) from None
        _visit(document, "", "", found)
        around.append(text[:at])
        text = text[end:]
    return "\n".join([*around, text])


def _check_nesting(text: str) -> None:
    start, depth = _START.search(text), 0
    for token in _STRING_OR_BRACKET.findall(text, start.start()) if start else ():
        depth = max(0, depth + (token in ("[", "{")) - (token in ("]", "}")))
        if depth > MAX_NESTING:
            raise Refusal(TOO_DEEP, "q")


def _visit(node: object, parent: str, key: str, found: Found) -> None:
    if isinstance(node, tuple):
        for inner, value in node:
            _visit(value, key, inner, found)
    elif isinstance(node, list):
        if key and all(isinstance(each, str) for each in node):
            _visit(",".join(node), parent, key, found)
        else:
            for each in node:
                _visit(each, parent, key, found)
    elif isinstance(node, str) and node:
        if label := _meaning(parent, key):
            found.labelled.append((label, _denoised(node) if label.name == "claimed" else node))
        elif not key or (as_hash(node) and key in ("value", "data")):
            found.loose.append(node)
        else:
            found.values.append(node)


def _meaning(parent: str, key: str) -> Label | None:
    """`{"serverSeed": {"seed": …, "seedHash": …}}` says as much as its flat spelling."""
    outer, inner = labels.meaning(parent), labels.meaning(key)
    if outer and inner and inner.name == labels.SEED:
        return outer
    if inner and inner.name in labels.OF_A_PAIR:
        joined = labels.meaning(parent + key) or inner
        return Label(joined.name, joined.pair or (outer.pair if outer else labels.heading(parent)))
    return inner


def _denoised(number: str) -> str:
    """Hundredths that went through a float.

    >>> _denoised("68.69999999999999"), _denoised("40.590000000000003"), _denoised("1.2345")
    ('68.70', '40.59', '1.2345')
    """
    match = re.fullmatch(r"([0-9]{1,9})\.([0-9]{2})(0{8}|9{8})[0-9]*", number)
    if not match:
        return number
    whole, part = divmod(int(match[1] + match[2]) + (match[3][0] == "9"), 100)
    return f"{whole}.{part:02}"
