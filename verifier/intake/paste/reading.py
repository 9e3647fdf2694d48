"""From pasted text to an operator, a game and inputs."""

import re
from collections.abc import Mapping

from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.inputs import MAX_TEXT, only_text
from verifier.intake.paste import bare, dialogs, documents, labelled, labels, links, routing, shapes
from verifier.intake.paste.found import Found
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS

A_HISTORY = Message(
    "history",
    "This is a history of many bets. Upload its file to the audit, which checks them all.",
)
NOTHING = Message(
    "nothing_found",
    "No seed, hash or link to a round was found in this. Copy the whole fairness dialog, "
    "or fill in the values below.",
)


def read(text: str, typed: Mapping[str, str] | None = None) -> Paste:
    """`typed` holds fields filled in beside or after the paste, which take precedence."""
    paste = Paste()
    try:
        found = _scan(text)
    except Refusal as refusal:
        return Paste(errors={"q": refusal.message})
    if found.round_link:
        return Paste(round_link=found.round_link)
    labelled.place(found, paste)
    labelled.settle_seeds(paste)
    for name, value in ((name.lower(), value) for name, value in (typed or {}).items()):
        if value and (name in labels.FIELDS or name in ("operator", "game")):
            paste.inputs[name] = value
            paste.errors.pop(name, None)
    routing.identify(found, paste)
    bare.place(found.loose, paste)
    routing.route(paste)
    evidence = paste.inputs.keys() & {*labels.OF_A_PAIR, "client_seeds"}
    if text and not (evidence or paste.errors or paste.obstacle or routing.scheme_of(paste)):
        paste.errors["q"] = NOTHING
    return paste


def understood(paste: Paste) -> list[str]:
    """What was recognised, in sentences."""
    parts = [OPERATORS[paste.operator].name] if paste.operator in OPERATORS.keys() - {"any"} else []
    if scheme := routing.scheme_of(paste):
        parts.append(scheme.name)
    parts += [labels.title(name).lower() for name in paste.inputs]
    return (
        [Message("recognised", "Recognised: {parts}.", parts=", ".join(parts)), *paste.notes]
        if parts
        else paste.notes
    )


def _is_history(text: str) -> bool:
    """An export, a spreadsheet or Stake's archive, opened and copied."""
    opening = text.lstrip("\ufeff \r\n")[:100]
    is_sheet = re.match(r"operator[,;\t]game[,;\t]", opening, re.IGNORECASE)
    return bool(is_sheet) or '"fairhand-export"' in opening or text.count('"gameName"') > 1


def _scan(text: str) -> Found:
    if _is_history(text):
        raise Refusal(A_HISTORY)
    size = len(text.encode(errors="replace"))
    if size > MAX_TEXT:
        raise Refusal.of(
            "too_long",
            "A paste is limited to {most} KB; this has {size:,} bytes. Upload a whole history to the audit instead.",
            most=MAX_TEXT // 1_024,
            size=size,
        )
    found = Found()
    text = documents.read(re.sub("\r\n?", "\n", text).lstrip("\ufeff"), found)
    dialogs.read(links.read(shapes.rejoined(text), found), found)
    # JSON can spell half a character, which no page could show.
    only_text("".join([*found.loose, *(value for _, value in found.labelled)]))
    return found
