"""Whose round a paste is about, and of which game."""

import re
from collections.abc import Mapping, Sequence

from games.fair.messages import Message
from games.fair.refusal import Refusal, quoted
from verifier.chains.eras import chain_games
from verifier.engine.inputs import squashed
from verifier.engine.scheme import Scheme
from verifier.intake import names, terms
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS, operator_named

_A_WAGER = re.compile(
    r"\b(?:my|a|your|total|at) stake\b(?![.\w]| (?:account|bet|dice|limbo|[a-z]{1,20} (?:bet|round))\b)"
    r"|\bstake\b(?=[\s:=\"'*|]{1,9}+(?:was|is|of|amount)?[\s:]{0,3}[$€£]?[0-9][0-9.,]{0,20}+(?![a-z0-9]))",
    re.IGNORECASE,
)
# Initials name an operator only at the start: elsewhere "JD" is the jack of diamonds.
_NO_NAME = re.compile(
    r"(?<=[\s\S]{12})\b[JP]D\b|\b(?:the|a|to|deck|card) (?:shuffle|duel|blaze)\b(?![.\w])"
)
_OPERATORS = names.OPERATOR_NAMES | {
    squashed(name): slug for slug, operator in OPERATORS.items() for name in operator.also_called
}
_DOMAIN = re.compile(
    r"(?<![\w.@-])(//)?(?:[\w-]{1,40}\.){0,3}?([a-z0-9-]{2,40}"
    r"\.(?:com|io|gg|net|org|bet|casino|games?|app|co|win|vip|fun|club|ag|xyz|us|me|ru|br))\b",
    re.IGNORECASE,
)
_NO_CASINO = re.compile(
    r"git|example|reddit|bitcointalk|imgur|google|youtu|discord|codepen|jsfiddle|pastebin"
)
_LIKE_A_CASINO = re.compile(
    r"(?<![\w-])(?:\w{2,15}(?:bets?|dice|casino|roll|flip|games)|(?:bet|csgo)[a-z0-9]{3,12})\b",
    re.I,
)
_PLAYED_AT = re.compile(
    r"(?i:\b(?:play|spe+l|gespielt|jou|ju[eg]|jog|игра)\w{0,6} (?:\w{1,12} )?"
    r"(?:on|at|op|bij|bei|auf|sur|chez|en|na|no|на)) ([A-Z][A-Za-z0-9]{3,20})\b"
)
_COMPARED = re.compile(
    r"(?:\b(?:like|as|than|cop(?:y|ies) of|cop(?:y|ies))) stake|stake.(?:clone|like|style)", re.I
)
_ORDINARY = {"between", "better", "betting", "scroll", "bankroll", "troll", "coinflip", "alphabet"}
_COMMONEST = ("dice", "limbo", "crash", "plinko", "keno", "roulette", "mines", "blackjack", "hilo")


def identify(text: str, found: Sequence[Candidate], typed: Mapping[str, str]) -> Paste:
    """A paste with the operator and the game that the words name. Typed ones take precedence."""
    paste = Paste()
    for seed in [
        each.text for each in found if each.role == "client_seed" and each.caption.is_label
    ][:9]:
        text = (
            re.sub(rf"(?s)(.*)(?<!\w){re.escape(seed.strip())}(?!\w)", r"\1", text, count=1)
            if seed.strip() in text
            else text
        )
    text = re.sub(r"[\u3040-\u30ff\u3400-\u9fff]+", r" \g<0> ", text)
    for name in names.named(text, names.NO_RECIPE):
        paste.obstacle = Message(
            "no_recipe",
            "{name} publishes no recipe, so its rounds cannot be recomputed.",
            name=name,
        )
        return paste
    if operator := typed.get("operator", "").strip():
        paste.operator = _OPERATORS.get(squashed(operator), operator.lower())
    else:
        _find_operator(text, found, paste)
    if game := typed.get("game", "").strip():
        paste.game = (
            names.slugs("", game)[1] if names.named(game, names.GAME_NAMES) else game.lower()
        )
    else:
        _find_game(text, found, paste)
    for scheme in chain_games(OPERATORS[paste.operator]) if paste.operator in OPERATORS else ():
        eras = {squashed(era.name): era.slug for era in scheme.eras if era.on_request}
        for era in names.named(text, eras) if paste.game in (scheme.game, "") else ():
            paste.inputs["era"] = era  # as "stake.us" does
    _refuse_unknown(paste)
    return paste


def _find_operator(text: str, found: Sequence[Candidate], paste: Paste) -> None:
    text = _NO_NAME.sub("", text)
    listed = names.named(_A_WAGER.sub("", text), _OPERATORS)
    stranger = _stranger(text, found, in_links=not listed)
    if len(listed) == 1:
        paste.operator = listed[0]
        if stranger or _COMPARED.search(
            text
        ):  # which may be where it was played, with a recipe of its own
            paste.guessed.add("operator")
    elif listed:
        paste.notes.append(
            Message(
                "several_names", "More than one operator is named: {all}.", all=", ".join(listed)
            )
        )
    elif "max_profit" in {each.role for each in found}:  # only this house's records state it
        paste.operator = "fairhand"
    else:
        paste.unlisted = stranger or _title(text)


def _is_unknown(name: str) -> bool:
    is_known = names.named(name, _OPERATORS) or squashed(name) in names.GAME_NAMES
    return not (is_known or all(terms.of_text(name)) or name.lower() in _ORDINARY)


def _stranger(text: str, found: Sequence[Candidate], *, in_links: bool) -> str:
    """A casino that is named as one, by its domain or by the sound of its name."""
    labelled = [
        each.text.strip()[:40]
        for each in found
        if each.role == "operator"
        and each.kind in ("cell", "quoted")
        and len(each.text.split()) < 3
    ]
    domains = [
        domain
        for link, domain in _DOMAIN.findall(text)
        if (in_links or not link) and not _NO_CASINO.match(domain)
    ]
    prose = re.sub(r"//\S+", "", text[:300])
    by_sound = _LIKE_A_CASINO.findall(prose) + _PLAYED_AT.findall(prose)
    return next(filter(_is_unknown, (labelled + domains + by_sound)[:50]), "")


def _title(text: str) -> str:
    """The word before the game's name, in a title such as "Phoenix limbo"."""
    words = re.findall(r"[^\W_]+", text.lstrip()[:200].partition("\n")[0])
    is_title = 2 <= len(words) <= 4 and squashed(words[1]) in names.GAME_NAMES
    is_name = is_title and words[0].isascii() and words[0].isalpha() and len(words[0]) > 3
    return (
        words[0]
        if is_name
        and _is_unknown(words[0])
        and squashed("".join(words[:2])) not in names.GAME_NAMES
        else ""
    )


def _find_game(text: str, found: Sequence[Candidate], paste: Paste) -> None:
    stated = " , ".join(
        each.text for each in found if each.role == "game" and each.caption.is_label
    )
    games = _games_in(stated) or _games_in(text)
    own = [s.game for s in OPERATORS[paste.operator].schemes] if paste.operator in OPERATORS else []
    if paste.operator in ("any", "custom"):
        own = []
    games = [game for game in games if game in own] or games
    if len(games) > 1:  # "double", "cases" and "ring" are ordinary words too
        title = _games_in(text[:300].strip().partition("\n")[0][:40])
        likely = [game for game in games if game in _COMMONEST or game in title]
        games = likely if len(likely) == 1 else games
    if len(games) == 1 and (not own or games[0] in (*own, *_COMMONEST) or _games_in(stated)):
        paste.game = games[0]
    elif unknown := [
        e.text.strip()
        for e in found
        if e.caption.words.lower() == "game"
        and e.kind == "cell"
        and not games
        and len(own) > 1
        and _is_unknown(e.text)
    ]:
        paste.game = unknown[0].lower()[:40]
    elif len(own) == 1:
        paste.game = own[0]
    elif len(games) > 1:
        paste.notes.append(
            Message("several_names", "More than one game is named: {all}.", all=", ".join(games))
        )


def _games_in(text: str) -> list[str]:
    games = names.named(text, names.GAME_NAMES)
    foreign = " ".join(dict.fromkeys(re.findall(r"[^\W\d_]{2,30}", text[:2_000])))
    games += [
        term for term in terms.of_text(foreign) if term in (*terms.GAMES, "mines") and not games
    ]
    # "Hash Dice" is not also "Dice".
    return [g for g in dict.fromkeys(games) if not any(each.endswith(f"-{g}") for each in games)]


def _refuse_unknown(paste: Paste) -> None:
    try:
        operator = operator_named(paste.operator) if paste.operator else None
        if operator and paste.game:
            operator.scheme(paste.game)
        elif paste.game and paste.game not in names.GAME_NAMES.values():
            raise Refusal.of(
                "unknown_game",
                "{game} is not a game that is covered.",
                "game",
                game=quoted(paste.game),
            )
    except Refusal as refusal:
        paste.errors[refusal.field] = refusal.message


def scheme_of(paste: Paste) -> Scheme | None:
    if paste.errors or paste.obstacle or not (paste.operator and paste.game):
        return None
    return OPERATORS[paste.operator].scheme(paste.game)
