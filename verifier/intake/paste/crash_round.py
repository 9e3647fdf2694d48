"""A round that is drawn from one hash of a chain, or from a server seed and the bettors' seeds."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from hashlib import sha512

from games.fair.messages import Message
from verifier.chains.checkpoints import SPACING, locate
from verifier.chains.eras import game_at
from verifier.engine.claims import multiplier_chance
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import WEB_LINKS, Walker
from verifier.intake.paste import bets, hashing, routing
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste
from verifier.intake.paste.results import ShownResults
from verifier.schemes import OPERATORS

GAMES = ("crash", "slide", "zoo", "double")
_BLOCK_HASH = re.compile("(0x)?0{12}")  # how a Bitcoin block's hash, the usual salt, begins
_NUMBER = re.compile(r"#?[\d,]{1,12}")
_MOST_LOCATED = 3
_UNRELATED = Message(
    "unrelated_hashes",
    "None of these values is the SHA-256 of another, so hashing cannot tell which is the "
    "seed. If they should be a seed and its hash, they do not match. Put each in its field.",
)


def judged(scheme: Scheme, inputs: Mapping[str, str]) -> Report:
    return scheme.verify(inputs, Walker(3 * SPACING))


def bettors_seeds(found: Sequence[Candidate]) -> list[str]:
    seeds = [
        seed
        for each in found
        if each.role in ("seed", "client_seed", "client_seeds") and each.caption.pair != "next"
        for seed in each.text.replace(", ", ",").strip().split(",")
        if re.fullmatch(r"[\w-]+", seed) and not hashing.digest_in(seed)
    ]
    return seeds if len(seeds) > 1 or "client_seeds" in {each.role for each in found} else []


def is_one(found: Sequence[Candidate], paste: Paste) -> bool:
    roles = {each.role for each in found}
    if paste.game:
        return paste.game in GAMES and paste.operator != "duel"
    if "nonce" in roles:
        return False
    if len(bettors_seeds(found)) > 2:
        return True
    codes = hashing.long_values(found)
    is_pair = roles & {"client_seed", "commitment", "server_seed"} or any(
        not hashing.digest_in(each.text) and not each.role and each.kind == "code" for each in codes
    )
    is_linked = hashing.ties(found) and not roles & {"hash", "previous_hash"}
    return not (is_pair or is_linked) and any(hashing.digest_in(each.text) for each in codes)


def solve(
    text: str, found: Sequence[Candidate], paste: Paste, typed: Mapping[str, str], *, alone: bool
) -> None:
    paste.game = paste.game or "crash"
    seeds = bettors_seeds(found)
    if seeds or paste.operator == "aviator":
        hashing.place_seed(found, paste)
        seeds = [each for each in seeds if each != paste.inputs.get("server_seed")]
        paste.inputs |= {"client_seeds": ",".join(seeds)} if seeds else {}
        joined = paste.inputs.get("server_seed", "") + "".join(seeds)
        if sha512(joined.encode()).hexdigest() not in text.lower():
            paste.guessed.add("client_seeds")
        if not (paste.operator or paste.unlisted):
            paste.operator = "aviator"
            paste.guessed.add("operator")
    else:
        _place_hashes(found, paste, alone=alone)
        _place_number(found, paste, alone=alone)
    paste.inputs |= typed
    if not (paste.operator or paste.unlisted) or (
        paste.operator == "fairhand" and "hash" in paste.inputs and "salt" not in paste.inputs
    ):
        paste.operator = "any" if paste.game == "crash" else ""  # which searches every chain
    if "claimed" not in typed:
        _place_result(found, paste, alone=alone)
    if alone and (scheme := routing.scheme_of(paste)):
        paste.inputs = bets.settings(text, found, scheme, paste) | paste.inputs
        others = [
            e
            for e in found
            if e.role != "claimed" and ("claimed" in paste.inputs or e.role != "multiplier")
        ]
        bets.place(text, others, scheme, paste, partial(judged, scheme))


def _place_hashes(found: Sequence[Candidate], paste: Paste, *, alone: bool) -> None:
    inputs = paste.inputs
    values = [each for each in found if hashing.digest_in(each.text.strip())][: hashing.MOST_VALUES]
    salts = [
        each for each in found if each.role == "salt" and each.kind in ("code", "quoted", "cell")
    ]
    salts += [each for each in values if _BLOCK_HASH.match(each.text) or each.role == "client_seed"]
    values = [each for each in values if each not in salts]
    values.sort(
        key=lambda each: (each.role != "hash", each.role in ("previous_hash", "commitment"))
    )
    if values and values[0].role == "hash":
        salts += [each for each in values if each.role == "seed"]
    if salts:
        inputs["salt"] = salts[0].text.strip()
        paste.guessed |= set() if salts[0].role in ("salt", "seed") else {"salt"}
    hashes = list(
        dict.fromkeys(hashing.digest_in(e.text.strip()) for e in values if e not in salts)
    )
    if not hashes:
        if damaged := [each for each in hashing.long_values(found) if each.role == "hash"]:
            inputs["hash"] = damaged[0].text  # so that the scheme can say what is wrong with it
        return
    inputs["hash"] = hashes[0]
    if tied := [
        tie for tie in hashing.ties(values) if values[0].role != "hash" or tie[0] is values[0]
    ]:
        inputs |= {"hash": tied[0][1], "previous_hash": hashing.digest_in(tied[0][2].text)}
    elif earlier := [each for each in values[1:] if each.role == "previous_hash"]:
        inputs["previous_hash"] = hashing.digest_in(earlier[0].text)
    elif hashes[1:] and values[0].role != "hash":
        paste.guessed.add("hash")
    if paste.unlisted and hashes[1:]:  # all that can be told is how far apart they are
        inputs.setdefault("previous_hash", hashes[1])
    is_placed = alone and _name_by_chain(
        hashes if "hash" in paste.guessed else [inputs["hash"]], paste
    )
    if "hash" in paste.guessed and not (is_placed or paste.operator or paste.unlisted):
        paste.obstacle = _UNRELATED
        inputs.clear()
    caption = values[0].caption
    if caption.pair == "next" or (caption.says_more and not caption.is_label):
        paste.guessed.add("hash")  # as in "the hash of the round after it"


def _place_number(found: Sequence[Candidate], paste: Paste, *, alone: bool) -> None:
    for each in found:
        if each.role == "round" and each.caption.is_label and _NUMBER.fullmatch(each.text):
            paste.inputs.setdefault("round", each.figure.replace(",", ""))
    if alone and "hash" in paste.inputs and "round" not in paste.inputs:
        for each in found:  # as in "Game #4021", which may be numbered in some other way
            is_named = each.role in ("game", "round") or (not each.role and each.text[0] == "#")
            if is_named and _NUMBER.fullmatch(each.text) and len(each.figure) > 3:
                paste.inputs.setdefault("round", each.figure.replace(",", ""))
                paste.guessed.add("round")


def _name_by_chain(hashes: Sequence[str], paste: Paste) -> bool:
    """A hash on a known chain names its operator, whatever the words say."""
    for digest in hashes[:_MOST_LOCATED]:
        if place := locate(digest, Walker(WEB_LINKS), most=SPACING):
            if paste.operator not in ("", "any", "custom", place.operator):
                paste.notes.append(
                    Message(
                        "chain_names_operator",
                        "The hash is on a chain of {operator}, whatever the words say.",
                        operator=OPERATORS[place.operator].name,
                    )
                )
            if paste.operator != "custom":
                paste.operator, paste.unlisted = place.operator, ""
                paste.game = game_at(OPERATORS[place.operator], place).game
            paste.inputs["hash"] = digest
            paste.guessed -= {"hash", "operator"}
            return True
    return False


def _place_result(found: Sequence[Candidate], paste: Paste, *, alone: bool) -> None:
    scheme = routing.scheme_of(paste)
    shown = ShownResults.among(found, scheme, paste.game)
    if shown.is_captioned or not (scheme and alone):
        shown.settle(paste, [])
        if alone and (claimed := paste.inputs.get("claimed")):
            paste.rival = paste.rival or shown.stray_like([claimed.replace(",", ".")])
        return
    drawn = judged(scheme, paste.inputs).outcomes
    options = shown.like(drawn)
    plain = {each.replace(",", ".").rstrip("0").rstrip("."): each for each in options}
    fit = plain.get(drawn[0].rstrip("0").rstrip("."), "") if drawn else ""
    shown.settle(paste, drawn, fit)
    if fit and options[1:] and paste.game in ("crash", "slide"):
        paste.luck = min(Fraction(1), multiplier_chance(drawn[0]) * len(options))
    if not fit:  # a bare multiplier may be a cash-out
        paste.guessed.add("claimed")
