"""A paste of several rounds, cut into one list of candidates for each."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from verifier.intake.paste import hashing
from verifier.intake.paste.candidates import Candidate, Caption

_OWN = ("claimed", "round", "payout", "multiplier", "")  # never said once for all
_OF_THE_PAIR = ("server_seed", "commitment", "client_seed")
_MOST_SHARED = 12


def split(found: Sequence[Candidate]) -> list[list[Candidate]]:
    """Empty for a single round. What is said only once holds for every round."""
    found = _with_rows_captioned(found)
    current = [each for each in found if not each.caption.pair and each.caption.is_label]
    counts = Counter(each.role for each in current)
    key = "nonce" if counts["nonce"] else "hash"
    rounds = counts[key]
    are_distinct = len({each.text for each in current if each.role == key}) > 1
    has_results = max(counts["claimed"], counts["payout"], counts["multiplier"]) >= rounds
    if not (are_distinct and has_results):
        return []
    # Each round begins with the first caption that all of them have.
    opener = next(each.role for each in current if counts[each.role] == rounds)
    openers = {each for each in current if each.role == opener}
    starts = [n for n, each in enumerate(found) if each in openers]
    once = [e for e in found if e.role not in (*_OWN, key) and counts[e.role] <= 1]
    shared = once[:_MOST_SHARED]
    groups = [found[start:end] for start, end in pairwise([*starts, len(found)])]
    # What is said for only some rounds may hold from there on, but that is a guess.
    partial = {role for role in _OF_THE_PAIR if 1 < counts[role] != rounds}
    # So is a stake that was said with one of them.
    stakes = [each for each in shared if each.role == "stake" and each in found[starts[0] :]]
    shared = [replace(e, caption=Caption(e.role)) if e in stakes else e for e in shared]
    keys = [each for each in current if each.role == key]
    return [
        [each for each in dict.fromkeys([*group, *shared]) if each.role not in partial]
        + _last_before(own_key, found, partial)
        for group, own_key in zip(groups, keys, strict=True)
    ]


def ids(rounds: Sequence[Sequence[Candidate]]) -> list[str]:
    """The casino's bet numbers, if each round has its own. A short one may be a row's."""
    found = [next((e.text for e in each if e.role == "id" and e.is_plain), "") for each in rounds]
    are_own = len({text for text in found if len(text) > 4}) == len(rounds)
    return found if are_own else [""] * len(rounds)


def _last_before(key: Candidate, found: Sequence[Candidate], roles: set[str]) -> list[Candidate]:
    earlier = found[: found.index(key)] if roles else []
    last = {each.role: each for each in earlier if each.role in roles}
    return [replace(each, caption=Caption(each.role)) for each in last.values()]


def _with_rows_captioned(found: Sequence[Candidate]) -> list[Candidate]:
    """Lines that each hold one result, beside one hash or one whole number, are rows."""
    roles: dict[Candidate, str] = {}
    has_pair = any(each.role == "client_seed" for each in found)
    for _, line in groupby(found, lambda each: each.line):
        values = list(line)
        results = [
            e
            for e in values
            if e.unit == "x" or (not e.unit and re.search(r"[.,]\d\d?$|\.\d+$", e.figure))
        ]
        if has_pair:
            keys = [
                e
                for e in values
                if e.figure.isdigit()
                and not e.unit
                and e.role in ("", "nonce", "id", "stake", "round")
            ]
        else:
            keys = [e for e in values if hashing.digest_in(e.text) and e.role in ("", "hash")]
        if len(keys) == len(results) == 1 and results[0].role in (
            "",
            "claimed",
            "multiplier" * (not has_pair),
        ):
            roles |= {keys[0]: "nonce" if has_pair else "hash", results[0]: "claimed"}
    if len(roles) < 4:
        return list(found)
    return [
        replace(each, caption=_in_a_row(roles[each], each.caption)) if each in roles else each
        for each in found
    ]


def _in_a_row(role: str, own: Caption) -> Caption:
    """A whole number that nothing calls a nonce may be the row's, so it is only a guess."""
    return Caption(role, is_label=True, words=own.words, says_more=role == "nonce" != own.role)
