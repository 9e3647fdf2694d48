"""What each input of a seed-pair round may be, and how likely the captions make each."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from verifier.engine.commitments import ANY_SEED
from verifier.engine.inputs import MAX_SEED, QUOTES
from verifier.intake.paste import hashing
from verifier.intake.paste.candidates import Candidate

_MOST = 24
_WHOLE = re.compile(r"#?(?:\d{1,19}|\d{1,3}(?:[.,\xa0\u202f]\d{3})+)")
_NONCED = re.compile(r"(.+)[-:](\d{1,10})")  # as older dialogs show a client seed
_MAY_BE_MARKUP = re.compile(r"""[^\w !?@#$%^&+./:=-]|\s\s|\.\.| [-#/]""")
_NO_VALUE = re.compile(
    r"(?i)\b(hidden|unknown|none|null|nil|n/a|not?|default|same|idk|empty|x+|redacted|undefined)\b"
)
_INITIALS = {"s": "server_seed", "c": "client_seed", "n": "nonce"}


class Prior(NamedTuple):
    shares: dict[str, Fraction]  # the likeliest first
    is_captioned: bool = False  # the first is what a caption says
    is_sure: bool = False  # and it is cleanly delimited, and the only one


def stated(value: str) -> Prior:
    return Prior({value: Fraction(1)}, is_captioned=True, is_sure=True)


def _shared(values: Iterable[str]) -> dict[str, Fraction]:
    distinct = [each for each in dict.fromkeys(values) if each and len(each) <= MAX_SEED][:_MOST]
    return {each: Fraction(1, len(distinct)) for each in distinct}


def _captioned(found: Sequence[Candidate], role: str, pair: str) -> tuple[list[Candidate], bool]:
    """Those of the server seed's pair if there are any, and whether that settles it."""
    options = [e for e in found if role in (e.role, _INITIALS.get(e.caption.words))]
    options = [each for each in options if each.caption.is_label] or options
    own = [each for each in options if each.caption.pair == pair]
    own = own or [each for each in options if not each.caption.pair]
    is_settled = len({each.text.strip() for each in own}) == 1 and own[0].caption.is_label
    return own or options, is_settled


def server_seed(found: Sequence[Candidate]) -> Prior:
    values = [e for e in hashing.long_values(found) if ANY_SEED.fullmatch(e.text) and not e.role]
    values.sort(
        key=lambda each: (_INITIALS.get(each.caption.words) != "server_seed", -len(each.text))
    )
    return Prior(_shared(each.text for each in values))


def nonce(found: Sequence[Candidate], pair: str) -> Prior:
    wholes = [each for each in found if each.kind == "number" and _WHOLE.fullmatch(each.text)]
    options, is_settled = _captioned(wholes, "nonce", pair)
    if not is_settled:
        options += [
            e for e in wholes if e.role in ("", "id", "round", "stake") and len(e.text) < 10
        ]
    is_sure = is_settled and options[0].is_plain
    return Prior(_shared(re.sub(r"\D", "", each.text) for each in options), is_settled, is_sure)


def client_seed(found: Sequence[Candidate], pair: str, taken: Iterable[str]) -> Prior:
    options, is_settled = _captioned(found, "client_seed", pair)
    spellings = [text for each in options[:_MOST] for text in _spellings(each)]
    used = set(taken)
    loose = [
        each
        for each in found
        if each.role in ("", "seed", "player") and each.text.lower() not in used
        if each.kind in ("code", "quoted") or (each.text.isdigit() and len(each.text) > 7)
    ]
    loose.sort(key=lambda each: (not each.role, bool(hashing.digest_in(each.text))))
    if is_settled:
        seed = options[0]
        below = [e for e in found if e.line == seed.line + 1 and e.is_alone and not e.caption.words]
        spellings += [spellings[0] + each.text for each in below]  # if it was wrapped
        is_whole = seed.is_alone or " " not in spellings[0]
        is_bare = is_whole and not _MAY_BE_MARKUP.search(spellings[0])
        is_clean = seed.kind == "quoted" or (is_bare and not below and seed.kind != "word")
        if (seed.kind in ("code", "number") and not seed.is_delimited) or _is_wording(spellings[0]):
            is_clean = False
        hashes = {each.caption.pair for each in found if each.role == "commitment"}
        if seed.caption.pair != pair and {seed.caption.pair, pair} <= hashes:
            is_clean = False  # it is captioned as the hash of another pair is
        spellings += [each.text for each in loose[:2]]  # in case the caption was misread
        return Prior(_shared(spellings), True, bool(is_clean))
    return Prior(_shared(spellings + [each.text for each in loose]))


def _is_wording(text: str) -> bool:
    """Whether it may stand in for a seed, as "Hidden" and "same as before" do."""
    if re.search("[0-9]", text):
        return False
    is_worded = text.istitle() or text.isupper() or not text.isascii() or len(text.split()) > 2
    return is_worded or bool(_NO_VALUE.search(text))


def _spellings(value: Candidate) -> list[str]:
    """Where a seed ends is seldom marked, so each place is tried before anything fails."""
    if value.kind == "quoted":
        return [value.text]
    text = value.text.strip()
    words = text.split()
    bare = text.strip(f"{QUOTES}*,;.\\()[]<> ")
    first = bare if text.startswith("**") or text.endswith((",", ";", "\\", "**")) else text
    clipped = [" ".join(words[:n]) for n in range(min(len(words), 6) - 1, 0, -1)]
    return [
        first,
        text,
        value.text,
        bare,
        bare.strip("_!?:"),
        *(each.strip(f"{QUOTES}*,;.") for each in clipped),
    ]


def split_nonce(seed: Prior) -> tuple[Prior, Prior] | None:
    match = _NONCED.fullmatch(next(iter(seed.shares), "")) if seed.is_captioned else None
    if not match:
        return None
    return Prior(_shared([match[1]]), True), Prior(_shared([match[2]]), True)
