"""From pasted text to an operator, a game and inputs, or to several rounds."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy

from games.fair import budget
from games.fair.messages import Message, joined
from games.fair.refusal import Refusal, quoted
from verifier.engine.evidence import Evidence, Remark
from verifier.engine.inputs import MAX_TEXT, only_text
from verifier.intake import names
from verifier.intake.paste import (
    crash_round,
    impossible_requests,
    labels,
    rivals,
    routing,
    search,
    several,
    tables,
    tokens,
    verdicts,
)
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.lines import candidates_in
from verifier.intake.paste.links import PastedLinks
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS

MOST_PIECES = 10_000  # words, values and the marks between them
MOST_BETS = 100
_MOST_NAMED = 6
_FIELDS = {field.name for field in names.FIELDS}
_EVIDENCE = {"server_seed", "commitment", "client_seed", "client_seeds", "hash", "round"}
WHICH_GAME = Message(
    "which_game", "These are several rounds. Add a line that names their casino and their game."
)
TOO_MUCH = Message("limit", "This has too many possible readings. Paste less, or label the values.")
UNSURE_ROUND = Message(
    "unsure_round",
    "This round can be read in more than one way, so it is not judged. Paste it alone, with its seeds.",
)
NOTHING = Message(
    "nothing_found",
    "No seed, hash or link to a round was found in this. Copy the whole fairness dialog, "
    "or fill in the values below.",
)


def read(text: str, typed: Mapping[str, str] | None = None) -> Paste:
    """`typed` holds fields filled in beside or after the paste, which take precedence."""
    typed = {name.lower(): value for name, value in (typed or {}).items() if value}
    if tables.is_file(text.lstrip("\ufeff")):
        title = text.lstrip().partition("\n")[0]
        paste = routing.identify("" if re.search("[\t,;{]", title) else title[:200], [], typed)
        return Paste(paste.operator, paste.game, history=text)
    try:
        paste = _solved(_within_limit(text), typed)
    except Refusal as refusal:
        return Paste(errors={"q": refusal.message})
    except budget.Spent:
        return Paste(errors={"q": TOO_MUCH})
    paste.wish = impossible_requests.answer(text)
    if paste.wish and paste.errors.get("q") is NOTHING:
        return Paste(wish=paste.wish, obstacle=paste.wish)
    return paste


def _within_limit(text: str) -> str:
    size = len(text.encode(errors="replace"))
    if size > MAX_TEXT:
        raise Refusal.of(
            "too_long",
            "A paste is limited to {most} KB; this has {size:,} bytes. Upload a whole history to the audit instead.",
            most=MAX_TEXT // 1_024,
            size=size,
        )
    return only_text(text)


def _few_enough(text: str) -> str:
    if len(re.findall(r"\w+|[][{}\t|:=]|(?<=\S)\n", text)) > MOST_PIECES:
        raise Refusal(TOO_MUCH, "q")
    return text


def _solved(text: str, typed: Mapping[str, str]) -> Paste:
    links = PastedLinks()
    text = _few_enough(links.spelled_out(tokens.tidied(text)))
    text = _few_enough(tables.unfolded(text))
    if links.to_round:
        return Paste(round_link=links.to_round)
    typed = {**{name.lower(): value for name, value in links.stated.items()}, **typed}
    found = candidates_in(text)
    paste = routing.identify(text, found, typed)
    fields = {name: value for name, value in typed.items() if name in _FIELDS}
    if not text.strip():
        paste.inputs |= fields
        return _routed(paste)
    paste.is_pasted = True
    if paste.obstacle:
        return paste
    if rounds := several.split(found):
        return _several(rounds, paste, fields)
    _one(text, found, paste, fields, search.MOST_TRIALS)
    if "claimed" in paste.inputs and (unread := rivals.unread(found, paste)):
        named = joined(
            *map(quoted, unread[:_MOST_NAMED]), "…" * bool(unread[_MOST_NAMED:]), by=", "
        )
        paste.notes.append(Message("not_read", "Not read, so not checked: {all}.", all=named))
    if not (paste.inputs.keys() & _EVIDENCE or paste.errors or paste.obstacle):
        paste.inputs = fields
        if not (routing.scheme_of(paste) or paste.unlisted):
            return Paste(errors={"q": NOTHING})
    return paste


def _routed(paste: Paste) -> Paste:
    """A crash hash needs no operator: every chain is searched for it."""
    if "hash" in paste.inputs and "nonce" not in paste.inputs and paste.game in ("", "crash"):
        paste.operator, paste.game = paste.operator or "any", "crash"
    elif paste.game and not paste.operator and {"client_seed", "claimed"} <= paste.inputs.keys():
        paste.operator = "any" if OPERATORS.on_pairs(paste.game) else ""
    return paste


def _one(
    text: str, found: Sequence[Candidate], paste: Paste, typed: Mapping[str, str], trials: int
) -> None:
    budget.check()
    alone = trials == search.MOST_TRIALS
    if crash_round.is_one(found, paste) and not paste.errors:
        crash_round.solve(text, found, paste, typed, alone=alone)
    else:
        search.solve(text, found, paste, typed, trials)
    paste.guessed -= typed.keys()
    if not (scheme := routing.scheme_of(paste)):
        return
    seed = paste.inputs.get("server_seed", "")
    if seed and not scheme.seed_form.fullmatch(seed):
        paste.guessed.add("commitment")
    taken = {field.name for field in scheme.accepted}
    paste.inputs = {name: value for name, value in paste.inputs.items() if name in taken}
    paste.guessed &= {*paste.inputs, "operator", "game"}
    if alone or scheme.is_on_pair:
        paste.rival = rivals.first(found, scheme, paste, typed, trials)
    if unsure := [labels.in_a_sentence(name) for name in paste.inputs if name in paste.guessed]:
        titles = joined(*unsure, by=", ")
        paste.notes.append(
            Message("unlabelled", "Not clearly labelled, so guessed: {titles}.", titles=titles)
        )


def _several(
    rounds: Sequence[Sequence[Candidate]], named: Paste, typed: Mapping[str, str]
) -> Paste:
    if len(rounds) > MOST_BETS and not crash_round.is_one(rounds[0], named):
        raise Refusal.of(
            "too_many_bets",
            "This takes at most {most} bets. Upload a longer history to the audit.",
            "q",
            most=MOST_BETS,
        )
    whole, on_pairs = Paste(named.operator, named.game, unlisted=named.unlisted), []
    for number, (found, bet_id) in enumerate(zip(rounds, several.ids(rounds), strict=True), 1):
        paste = deepcopy(named)
        _one("", found, paste, typed, search.MOST_TRIALS // len(rounds))
        if not (scheme := routing.scheme_of(paste)):
            return paste if paste.unlisted or paste.errors else Paste(errors={"q": WHICH_GAME})
        whole.rounds.append(evidence := Evidence.of(paste.operator, paste.game, paste.inputs))
        evidence.origin.line = number
        if scheme.is_on_pair:
            evidence.origin.bet_id = "" if paste.guessed or paste.rival else bet_id
            on_pairs.append((evidence, search.judged(scheme, paste.inputs), paste))
    are_nonces_right = 2 * sum(bool(r.result_of("outcomes")) for _, r, _ in on_pairs) > len(rounds)
    for evidence, report, paste in on_pairs:  # the audit takes every value at its word
        paste.guessed -= {"nonce"} if are_nonces_right else set()
        doubts = [verdicts.doubt(check.name, report, paste) for check in report.failures]
        if (doubts and all(doubts)) or verdicts.reservation(report, paste):
            evidence.remark = Remark.of("gap", UNSURE_ROUND)
    return whole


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
