"""From pasted text to an operator, a game and inputs."""

import re
from collections.abc import Mapping

from games.fair import budget
from games.fair.messages import Message, joined
from games.fair.refusal import Refusal
from verifier.engine.inputs import MAX_TEXT, only_text
from verifier.intake.paste import (
    bare,
    dialogs,
    documents,
    fitting,
    labelled,
    labels,
    links,
    routing,
    several,
    shapes,
    wishes,
)
from verifier.intake.paste.found import Found
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS

WHICH_GAME = Message(
    "which_game", "These are several rounds. Add a line that names their casino and their game."
)
TOO_MUCH = Message("limit", "This has too many possible readings. Paste less, or label the values.")
NOTHING = Message(
    "nothing_found",
    "No seed, hash or link to a round was found in this. Copy the whole fairness dialog, "
    "or fill in the values below.",
)


def read(text: str, typed: Mapping[str, str] | None = None) -> Paste:
    """`typed` holds fields filled in beside or after the paste, which take precedence."""
    typed = typed or {}
    if several.is_file(text):
        return _history(text, typed)
    try:
        found = _scan(text)
        if found.round_link:
            return Paste(round_link=found.round_link)
        rounds = [_settle(each, text, typed, alone=False) for each in several.split(found)]
        if rounds and all(map(routing.scheme_of, rounds)):
            paste = Paste(rounds[0].operator, rounds[0].game, history=several.as_sheet(rounds))
        elif rounds and not any(each.errors or each.obstacle for each in rounds):
            paste = Paste(errors={"q": WHICH_GAME})
        else:
            paste = _settle(found, text, typed, alone=True)
    except Refusal as refusal:
        return Paste(errors={"q": refusal.message})
    except budget.Spent:
        return Paste(errors={"q": TOO_MUCH})
    paste.wish = wishes.answer("\n".join(found.loose + found.mentions))
    if paste.wish and paste.errors.get("q") is NOTHING:
        return Paste(wish=paste.wish, obstacle=paste.wish)
    return paste


def _history(text: str, typed: Mapping[str, str]) -> Paste:
    """A title above the rows may name their operator and game."""
    paste = Paste(history=text, inputs={n: typed[n] for n in ("operator", "game") if typed.get(n)})
    title = text.lstrip().partition("\n")[0]
    routing.identify(Found(mentions=[] if re.search("[\t,;{]", title) else [title[:200]]), paste)
    return paste


def _settle(found: Found, text: str, typed: Mapping[str, str], *, alone: bool) -> Paste:
    budget.draw()
    paste = Paste()
    labelled.place(found, paste)
    labelled.settle_seeds(paste)
    for name, value in ((name.lower(), value) for name, value in typed.items()):
        if value and (name in labels.FIELDS or name in ("operator", "game")):
            paste.inputs[name] = value
            paste.errors.pop(name, None)
    routing.identify(found, paste)
    fitting.pair_up(found, paste)
    bare.place(found.loose, paste)
    if text and alone and not typed.get("operator"):
        fitting.find_operator(text, paste)
    if text:
        fitting.search(found, paste)
    routing.route(paste)
    if text and alone:
        routing.try_out(paste)
    evidence = paste.inputs.keys() & {*labels.OF_A_PAIR, "client_seeds"}
    if text and not (evidence or paste.errors or paste.obstacle or routing.scheme_of(paste)):
        paste.errors["q"] = NOTHING
    return paste


def understood(paste: Paste) -> list[str]:
    """What was recognised, in sentences."""
    parts = [OPERATORS[paste.operator].name] if paste.operator in OPERATORS.keys() - {"any"} else []
    if scheme := routing.scheme_of(paste):
        parts.append(scheme.name)
    parts += map(labels.in_a_sentence, paste.inputs)
    if not parts:
        return paste.notes
    recognised = Message("recognised", "Recognised: {parts}.", parts=joined(*parts, by=", "))
    return [recognised, *paste.notes]


def _scan(text: str) -> Found:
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
    dialogs.read(several.take_rows(links.read(shapes.rejoined(text), found), found), found)
    # JSON can spell half a character, which no page could show.
    only_text("".join([*found.loose, *found.values, *(value for _, value in found.labelled)]))
    return found
