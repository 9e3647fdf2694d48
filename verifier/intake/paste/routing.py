"""Whose round a paste is about, and of which game."""

import re
from collections.abc import Mapping

from games.fair.messages import Message, code_of, joined
from games.fair.refusal import Refusal, quoted
from verifier.chains.eras import ChainGame
from verifier.engine.inputs import squashed
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.intake import names
from verifier.intake.paste import labels
from verifier.intake.paste.found import Found
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS, operator_named

# What a crash game calls the value that a seed-pair dialog has another word for.
_AT_CRASH = (
    ("server_seed", "hash"),
    ("hash", "server_seed"),
    ("client_seed", "salt"),
    ("client_seed", "client_seeds"),
)
_A_WAGER = re.compile(
    r"\b(?:my|a|your|total) stake\b(?![.\w]| (?:account|bet|[a-z]+ (?:bet|round))\b)"
    r"|\bstake\b(?= +(?:was|is|of)? *[$€£]?[0-9])",
    re.IGNORECASE,
)
_OPERATORS = names.OPERATOR_NAMES | {
    squashed(name): slug for slug, operator in OPERATORS.items() for name in operator.also_called
}


def identify(found: Found, paste: Paste) -> None:
    operator, game = (paste.inputs.pop(name, "").strip() for name in ("operator", "game"))
    text = "\n".join([operator, game, *found.loose, *found.mentions])
    for name in names.named(text, names.NO_RECIPE):
        paste.obstacle = Message(
            "no_recipe",
            "{name} publishes no recipe, so its rounds cannot be recomputed.",
            name=name,
        )
        return
    paste.operator = _one(paste, "operator", operator, _A_WAGER.sub("", text), _OPERATORS)
    if names.named(game, names.OPERATOR_NAMES):  # as in "Game: Aviator"
        game = ""
    paste.game = _one(paste, "game", game, text, names.GAME_NAMES)
    for scheme in OPERATORS[paste.operator].schemes if paste.operator in OPERATORS else ():
        if isinstance(scheme, ChainGame) and paste.game in (scheme.game, ""):
            eras = {squashed(era.name): era.slug for era in scheme.eras if era.on_request}
            for era in names.named(text, eras):  # as "stake.us" does
                paste.inputs.setdefault("era", era)


def _one(paste: Paste, what: str, stated: str, text: str, known: Mapping[str, str]) -> str:
    if squashed(stated) in known:  # whole, so that "Hash Dice" is not also "Dice"
        return known[squashed(stated)]
    mentioned = names.named(stated or text, known)
    if len(mentioned) == 1:
        return mentioned[0]
    if mentioned:
        paste.notes.append(_several(what, ", ".join(mentioned)))
        return ""
    return stated.lower()


def _several(what: str, named: str) -> Message:
    if what == "game":
        return Message("several_names", "More than one game is named: {all}.", all=named)
    return Message("several_names", "More than one operator is named: {all}.", all=named)


def route(paste: Paste) -> None:
    """Send a crash hash on its way, and refuse an operator or a game that is not covered."""
    inputs = paste.inputs
    try:
        games = [s.game for s in operator_named(paste.operator).schemes] if paste.operator else []
        if paste.game and paste.operator:
            OPERATORS[paste.operator].scheme(paste.game)
        elif paste.game and paste.game not in names.GAME_NAMES.values():
            raise Refusal.of(
                "unknown_game",
                "{game} is not a game that is covered.",
                "game",
                game=quoted(paste.game),
            )
    except Refusal as refusal:
        paste.errors[refusal.field] = refusal.message
        return
    if paste.obstacle:
        return
    could_crash = "crash" in games or not paste.operator
    like_crash = inputs.keys() & {"hash", "client_seeds"} or games == ["crash"]
    if not paste.game and could_crash and like_crash and "nonce" not in inputs:
        paste.game = "crash"
    if paste.game == "crash":
        if multiplier := inputs.get(labels.MULTIPLIER):
            inputs.setdefault("claimed", multiplier)
        # The search of every chain knows the salts of this house's own.
        unsalted = paste.operator == "fairhand" and "salt" not in inputs
        if "hash" in inputs and (unsalted or not paste.operator):
            paste.operator = "any"
    elif "hash" in inputs and not isinstance(scheme_of(paste), ChainGame):
        inputs.setdefault("commitment", inputs.pop("hash"))
    if inputs.pop(labels.MULTIPLIER, None) and paste.game != "crash":
        paste.notes.append(
            Message(
                "multiplier_left_out",
                "The multiplier was left out: a dialog may show what a win would have paid.",
            )
        )
    if scheme := scheme_of(paste):
        _fit(paste, scheme)


def try_out(paste: Paste) -> None:
    """Note what the game needs that the paste lacks."""
    scheme = scheme_of(paste)
    if not scheme or isinstance(scheme, ChainGame) or "hash" in paste.inputs:
        return
    report = scheme.verify(paste.inputs, Walker(0))
    if all(code_of(why) == "required" for why in report.errors.values()):
        paste.lacking = report.errors


def scheme_of(paste: Paste) -> Scheme | None:
    if paste.errors or paste.obstacle or not (paste.operator and paste.game):
        return None
    return OPERATORS[paste.operator].scheme(paste.game)


def _fit(paste: Paste, scheme: Scheme) -> None:
    inputs, taken = paste.inputs, {field.name for field in scheme.accepted}
    for given, wanted in _AT_CRASH if scheme.game == "crash" else ():
        fits = wanted in taken and wanted not in inputs and (wanted != "salt" or "hash" in inputs)
        if fits and given in inputs and given not in taken:
            inputs[wanted] = inputs.pop(given)
    if unused := [name for name in inputs if name not in taken]:
        titles = joined(*map(labels.in_a_sentence, unused), by=", ")
        paste.notes.append(Message("not_used", "Not used in this check: {titles}.", titles=titles))
        paste.inputs = {name: value for name, value in inputs.items() if name in taken}
