"""What a reading left over. A paste that says two things about one input gets no firm verdict."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, islice

from games.fair.fields import read_all
from games.fair.refusal import Refusal
from verifier.engine.claims import places
from verifier.engine.pay import exact
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.intake import vocabulary
from verifier.intake.paste import crash_round, hashing, search
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste, Rival
from verifier.intake.paste.results import is_same

_MAY_EXCUSE = Fraction(1, 100)  # the share of false results that another reading may fit by luck
_INPUT_OF = {"got": "payout", "over": "target", "under": "target"}
_NO_COMMITMENT = ("id", "round", "player", "salt", "client_seed")
_OF_THE_PAY = ("stake", "target", "mines", "rows")
_OF_A_PAIR = ("commitment", "client_seed", "nonce")


def first(
    found: Sequence[Candidate], scheme: Scheme, paste: Paste, typed: Collection[str], trials: int
) -> Rival | None:
    """Against a pass, any rival counts. Against a wrong result, only one that would put it right."""
    judged = partial(search.judged if scheme.is_on_pair else crash_round.judged, scheme)
    report = judged(paste.inputs)
    if report.errors:
        return None
    found = _of_this_pair(found, paste)
    rivals = [*filter(None, [paste.rival]), *_captioned(found, paste, report)]
    if report.result_of("outcomes") is False:
        drawn_from = dict.fromkeys(each for each in rivals if each.name in ("nonce", "client_seed"))
        rivals = [
            each
            for each in rivals
            if each.name == "claimed" and is_same(each.text, ",".join(report.outcomes))
        ]
        tried = islice(chain(drawn_from, _far_fetched(found, scheme, paste)), trials)
        rivals += [
            each
            for each in tried
            if judged(paste.inputs | {each.name: each.text}).result_of("outcomes")
        ]
    else:
        rivals += _hashes(found, paste, report)
    return next((each for each in rivals if each.name not in typed), None)


def unread(found: Sequence[Candidate], paste: Paste) -> list[str]:
    """The other figures that words introduce, such as a balance. A pass does not speak for them."""
    used = [*paste.inputs.values()]
    return [
        f"{' '.join(each.caption.words.split()[-3:])} {each.text}"
        for each in _of_this_pair(found, paste)
        if each.kind in ("number", "list")
        and each.caption.words
        and each.role in ("", vocabulary.ASIDE)
        and not any(is_same(each.figure or each.text, value) for value in used)
        and each.text.count(".") < 3  # an IP address
    ]


def _of_this_pair(found: Sequence[Candidate], paste: Paste) -> list[Candidate]:
    """A dialog may show the pair now in use, and the next, beside that of the bet."""
    seed = paste.inputs.get("server_seed")
    is_previous = any(each.text == seed and each.caption.pair == "previous" for each in found)
    return [
        each
        for each in found
        if each.caption.pair == "previous"
        or not (each.caption.pair or (is_previous and each.role in _OF_A_PAIR))
    ]


def _captioned(found: Sequence[Candidate], paste: Paste, report: Report) -> Iterator[Rival]:
    for each in found:
        name, text = _INPUT_OF.get(each.role, each.role), each.figure or each.text.strip()
        used = paste.inputs.get(name, "")
        if (
            (used or name == "payout")
            and not is_same(text, used)
            and _disputes(each, name, paste, report)
        ):
            yield Rival(name, text)


def _disputes(other: Candidate, name: str, paste: Paste, report: Report) -> bool:
    """Whether it is another value for that input, and not something else with a like caption."""
    used, is_amount = paste.inputs.get(name, ""), other.figure and other.unit not in ("x", "%")
    if name == "client_seed":  # where one ends is seldom marked
        return other.kind != "word" and used not in other.text and other.text.strip() not in used
    if name == "claimed":
        return other.unit in ("", "x") and _decimals(other.figure) == _decimals(used) > 0
    if name == "nonce":
        return other.caption.is_label and re.sub(r"\D", "", other.figure) not in ("", used)
    if name == "payout":
        is_result = is_same(other.figure, paste.inputs.get("claimed", ""))
        return bool(is_amount) and not is_result and not _is_other_gain(other, paste, report)
    is_id = other.text[0] == "#" or other.figure == paste.inputs.get("nonce")
    is_checked = name in _OF_THE_PAY and report.result_of("payout")
    return bool(is_checked and other.figure and other.caption.is_label and not is_id)


def _decimals(figure: str) -> int:
    return places(figure.replace(",", "."))


def _is_other_gain(other: Candidate, paste: Paste, report: Report) -> bool:
    """ "Payout" may also head the multiplier. With a sign, as after "won", it may be the profit."""
    with suppress(Refusal, KeyError):
        said, step = exact(other.figure), Fraction(1, 10 ** _decimals(other.figure))
        if other.role == "got" or other.text[0] in "-+−":
            return said == abs(exact(paste.inputs["payout"]) - exact(paste.inputs["stake"]))
        if not other.unit and report.multiplier:
            return abs(said - Fraction(report.multiplier)) < step
    return False


def _hashes(found: Sequence[Candidate], paste: Paste, report: Report) -> Iterator[Rival]:
    """A hash that nothing explains may be the commitment that the player really saw."""
    if "commitment" not in paste.inputs:
        return
    report.show_working()
    explained = " ".join(
        [*paste.inputs.values(), *(text for step in report.steps for _, text in step.rows)]
    ).lower()
    tied = {each for seed, _, hashed in hashing.ties(found) for each in (seed, hashed)}
    for each in hashing.long_values(found):
        is_unexplained = (digest := hashing.digest_in(each.text)) and digest not in explained
        if is_unexplained and each.role not in _NO_COMMITMENT and each not in tied:
            yield Rival("commitment", each.text)


def _far_fetched(found: Sequence[Candidate], scheme: Scheme, paste: Paste) -> Iterator[Rival]:
    """No hash guards a setting, a nonce or a client seed, so only the result can show a slip in one."""
    if not scheme.is_on_pair:
        return iter(())
    roles = ("", vocabulary.ASIDE, "id", "round", "nonce")
    numbers = dict.fromkeys(e.text for e in found if e.role in roles and e.text.isdecimal())
    nonces = (Rival("nonce", text) for text in numbers)
    unsaid = [f for f in scheme.accepted if f.default and f.name not in paste.inputs]
    settings = (Rival(field.name, choice) for field in unsaid for choice in field.choices)
    misread = hashing.misreadings(paste.inputs.get("client_seed", ""))
    chance = scheme.chance(read_all(scheme.accepted, paste.inputs)[0])
    tries = int(_MAY_EXCUSE / max(chance, _MAY_EXCUSE / 100))
    slips = chain(nonces, (Rival("client_seed", text) for text in misread))
    return chain(settings, islice(slips, tries))
