"""What the player chose, staked and was paid."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from games.fair.refusal import Refusal
from verifier.engine.inputs import MAX_DRAWS
from verifier.engine.pay import exact
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.intake import terms
from verifier.intake.cells import are_two_currencies
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste

_READ_ELSEWHERE = {"server_seed", "commitment", "client_seed", "nonce", "claimed", "rounds"}
_READ_ELSEWHERE |= {
    "stake",
    "payout",
    "multiplier",
    "hash",
    "previous_hash",
    "round",
    "client_seeds",
}
_ALSO_CALLED = {
    "target": ("over", "under"),
    "condition": ("side",),
    "risk": ("difficulty",),
    "difficulty": ("risk",),
}
_SIDES = {"over": "above", "under": "below"}
_PAY = ("payout", "multiplier", "status")
_SIGNS = {">": "over", "<": "under"}


def settings(text: str, found: Sequence[Candidate], scheme: Scheme, paste: Paste) -> dict[str, str]:
    """The scheme's fields give the roles, and their parsers discard what is impossible."""
    chosen: dict[str, str] = {}
    for field in (each for each in scheme.accepted if each.name not in _READ_ELSEWHERE):
        roles = (field.name, *_ALSO_CALLED.get(field.name, ()))
        said = [
            (e.figure or e.text.strip(), e.caption.is_label)
            for e in found
            if e.role in roles and (e.unit != "%" or field.name == "edge")
        ]
        if field.name == "target":
            said += [
                (each.figure, True) for each in found if each.figure and each.text[0] in _SIGNS
            ]
        elif field.name == "opened" and said[1:] and all(text.isdigit() for text, _ in said):
            said = [(",".join(text for text, _ in said), False)]  # told move by move
        elif field.name in ("side", "condition"):
            said += _sides(found)
        elif field.name in ("risk", "difficulty"):
            said = [each for each in said if _choice(each[0], field.choices) in field.choices]
            said = said or _beside_their_name(text, field.choices)
        values: dict[str, bool] = {}
        for value, is_sure in said[:20]:
            with suppress(Refusal):
                value = _choice(value, field.choices) if field.choices else value
                if field.read(value) is not None:
                    values[value] = is_sure or values.get(value, False)
        if values:
            chosen[field.name] = max(values, key=values.__getitem__)
            if len(values) > 1 or not values[chosen[field.name]]:
                paste.guessed.add(field.name)
    return chosen


def _sides(found: Sequence[Candidate]) -> list[tuple[str, bool]]:
    sides = ((_SIGNS.get(each.text[0], each.role), each) for each in found if each.figure)
    return [
        (side, each.caption.is_label and not each.caption.says_more)
        for side, each in sides
        if side in _SIDES
    ]


def _choice(value: str, choices: Sequence[str]) -> str:
    words = [value.lower(), *terms.of_text(value[:40]), *value.lower().split()[:1]]
    words += [_SIDES[word] for word in words if word in _SIDES]
    return next((word for word in words if word in choices), value)


def _beside_their_name(text: str, choices: Sequence[str]) -> list[tuple[str, bool]]:
    """As in "high risk"."""
    words = re.findall(r"[^\W\d_]+", text[:2_000])
    words = [
        word for word in words if word.lower() in choices or terms.of_text(word) != [terms.FILLER]
    ]
    named = [n for n, word in enumerate(words) if terms.of_text(word) in (["risk"], ["difficulty"])]
    near = [(word, True) for n in named for word in words[max(0, n - 1) : n + 2]]
    return near or [(word, False) for word in words if _choice(word, choices) in choices]


def place(
    text: str,
    found: Sequence[Candidate],
    scheme: Scheme,
    paste: Paste,
    judged: Callable[[Mapping[str, str]], Report],
) -> None:
    """ "Payout" may mean money or a multiplier, and a multiplier what a win would have paid."""
    inputs = paste.inputs
    _place_range(found, paste)
    numbers = [each for each in found if each.figure and each.text[0] not in "<>#-+−"]
    money = [each for each in numbers if each.unit not in ("x", "%")]
    stakes = _one_of(
        [
            each
            for each in money
            if (each.role == "stake" and each.figure != inputs.get("nonce"))
            or (each.role == "stake" and each.unit)
        ]
    )
    paid = _one_of([each for each in money if each.role == "payout"])
    # "I got 30 USDT" may be the payout or the profit, so it is checked only as a guess.
    paid = paid or _one_of([each for each in money if each.role == "got" and each.unit])
    paid = [each for each in paid if not (stakes and are_two_currencies(each.unit, stakes[0].unit))]
    times = [
        each
        for each in numbers
        if each.role == "multiplier"
        or (each.unit == "x" and each.role in ("payout", "got", "claimed"))
        if each.figure != inputs.get("claimed")
    ]
    for name, options in (("stake", stakes), ("payout", paid)):
        if options and name not in inputs and (paid or "payout" in inputs or times):
            inputs[name] = _amount(options[0].figure)
            if options[1:] or options[0].role != name or not options[0].is_plain:
                paste.guessed.add(name)
    due = judged({n: value for n, value in inputs.items() if n != "payout"}).multiplier
    if stakes and paid and due and _may_be_misread(stakes[0], paid[0], Fraction(due)):
        paste.guessed.add("payout")
    if stakes and due and "payout" not in inputs:
        _place_profit(found, stakes[0], paste)
    if due and Fraction(due) > 1 and not (times or inputs.keys() & _PAY) and terms.says_lost(text):
        inputs["status"] = "lost"  # beside a win, that may be the whole complaint
        paste.guessed.add("status")
    can_miss = (
        any(field.name in ("target", "mines") for field in scheme.accepted) or scheme.game == "dice"
    )
    if stakes and paid:  # a multiplier is shown rounded, so it matters only where it is far off
        times = [] if can_miss or due is None else [e for e in times if _is_far(e.figure, due)]
    if not times or "multiplier" in inputs:
        return
    if can_miss and (due is None or Fraction(due) == 0):
        return
    inputs["multiplier"] = times[0].figure
    if can_miss or len(_one_of(times)) > 1 or not times[0].caption.is_label:
        paste.guessed.add("multiplier")


def _place_profit(found: Sequence[Candidate], stake: Candidate, paste: Paste) -> None:
    """A profit, or a payout with a sign, is a claim too. The payout that it implies is a guess."""
    for each in found:
        is_profit = terms.of_text(each.caption.words[-40:])[-1:] == ["profit"]
        is_signed = each.role == "payout" and each.text[0] in "-+−"
        if each.figure and (is_profit or is_signed) and each.unit.strip("-+−") == stake.unit:
            with suppress(InvalidOperation):
                staked, profit = (Decimal(e.figure.replace(",", ".")) for e in (stake, each))
                paid = staked - profit if each.text[0] in "-−" else staked + profit
                paste.inputs.setdefault("stake", f"{staked:f}")
                paste.inputs["payout"] = f"{abs(paid):f}"
                paste.guessed.add("payout")
                return


def _is_far(shown: str, due: str) -> bool:
    with suppress(Refusal):
        return abs(exact(shown) - Fraction(due)) >= Fraction(1, 100)
    return False


def _one_of(values: Sequence[Candidate]) -> list[Candidate]:
    """The different ones, and only the labelled ones if there are any."""
    labelled = [each for each in values if each.caption.is_label] or values
    return list({each.figure: each for each in reversed(labelled)}.values())[::-1]


def _amount(figure: str) -> str:
    """No number is grouped after a zero, so that comma is a decimal one."""
    return figure.replace(",", ".") if figure.startswith("0,") else figure


def _may_be_misread(stake: Candidate, payout: Candidate, due: Fraction) -> bool:
    try:
        staked, paid = exact(_amount(stake.figure)), exact(_amount(payout.figure))
    except Refusal:
        return True
    stake_step, payout_step = (
        Fraction(1, 10 ** len(re.sub(r"^.*[.,]|^\d+$", "", e.figure))) for e in (stake, payout)
    )
    # An amount in a currency is often converted from a coin, and rounded for show.
    is_rounded = (
        stake_step < 1
        and stake_step == payout_step
        and abs(paid - staked * due) <= stake_step * due / 2 + payout_step
    )
    is_multiplier = not payout.unit and (
        abs(paid - due) < payout_step if due else paid > 1 and stake_step != payout_step
    )
    return is_rounded or is_multiplier or stake.unit != payout.unit


def _place_range(found: Sequence[Candidate], paste: Paste) -> None:
    first = paste.inputs.get("nonce", "")
    last = next((each.text for each in found if each.role == "last_nonce"), "")
    if first.isdecimal() and last.isdecimal() and len(first) < 20 and int(last) > int(first):
        paste.inputs.setdefault("rounds", str(min(int(last) - int(first) + 1, MAX_DRAWS + 1)))
        paste.guessed.add("nonce")  # a result may be that of any of them
