"""One bet of Stake's archive: what it says was drawn and paid. A field that cannot be read is refused."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from games.fair.amounts import fixed, hundredths_text
from games.fair.refusal import Refusal
from verifier.audit.house.values import Record, need, texts
from verifier.engine import claims, shapes
from verifier.engine.inputs import MAX_DRAWS
from verifier.schemes import stake

RETURN = Fraction(99, 100)  # of dice and limbo
_SMALLEST_COIN = Fraction(1, 10**8)
_LEEWAY = Fraction(99, 100)  # multipliers are rounded, in a way that is not published
_UNCONFIRMED = (
    " That the start card is the first draw is likely but unconfirmed, so this may be our mistake."
)


class Claim(NamedTuple):
    inputs: dict[str, str]  # for the verifier, beside the seeds
    draws: int
    differs: Callable[[list[int]], str]  # how these words contradict it; empty if they do not


def number(value: Any, name: str) -> Fraction:
    """As it was written, so a float and a Decimal give the same."""
    if type(value) in (int, float, Decimal, str):
        with suppress(ArithmeticError, ValueError):
            exact = Decimal(str(value)[:400])
            if exact >= 0 and -400 < exact.adjusted() < 20 and len(str(value)) <= 400:
                return Fraction(exact)
    raise Refusal(f"`{name}` should be a number from 0 to 10^20.")


def whole(value: Any, name: str, least: int, most: int) -> int:
    with suppress(Refusal):
        exact = value if type(value) is int else number(value, name)
        if exact.denominator == 1 and least <= exact <= most:
            return int(exact)
    raise Refusal(f"`{name}` should be a whole number from {least:,} to {most:,}.")


def _sized(entries: Sequence[Any], name: str, size: int) -> Sequence[Any]:
    if len(entries) != size:
        raise Refusal(f"`{name}` should have {size} entries, and has {len(entries):,}.")
    return entries


def _difference(shown: list[str], actual: Sequence[object]) -> str:
    true = list(map(str, actual))
    return "" if shown == true else claims.difference(shown, true)


def _claim(
    shown: Sequence[object], derive: Callable[[list[int]], Sequence[object]], **params: int
) -> Claim:
    """For a game with one outcome a draw."""
    said = list(map(str, shown))
    inputs = {"claimed": ",".join(said), **{name: str(size) for name, size in params.items()}}
    return Claim(inputs, len(said), lambda drawn: _difference(said, derive(drawn)))


def _hundredths(state: Record, name: str) -> int:
    return round(100 * number(state.get(name), name))


def _dice(state: Record) -> Claim:
    shown = hundredths_text(_hundredths(state, "result"))
    return _claim([shown], lambda drawn: [hundredths_text(stake.dice(drawn[0]))])


def _limbo(state: Record) -> Claim:
    shown = fixed(round(number(state.get("result"), "result") * 10**14), 14)

    def differs(drawn: list[int]) -> str:
        cut, uncut = hundredths_text(stake.limbo(drawn[0])), stake.uncut_limbo(drawn[0])
        if shown == cut or shapes.other_decimals(shown, cut, uncut) or Fraction(shown) == uncut:
            return ""
        return claims.difference([shown], [fixed(round(uncut * 10**14), 14)])

    return Claim({"claimed": shown}, 1, differs)


def _hilo(state: Record) -> Claim:
    rounds = need(state, "rounds", list)
    if len(rounds) >= MAX_DRAWS or any(type(each) is not dict for each in rounds):
        raise Refusal(f"`rounds` should be a list of fewer than {MAX_DRAWS:,} objects.")
    places = [whole(state.get("startCard"), "startCard", 0, 51)]
    places += [whole(each.get("card"), "card", 0, 51) for each in rounds]
    claim = _claim(
        [stake.CARDS[k] for k in places],
        lambda drawn: [stake.CARDS[stake.pick(w, 52)] for w in drawn],
    )
    return claim._replace(
        differs=lambda drawn: (
            claim.differs(drawn) + _UNCONFIRMED * (stake.pick(drawn[0], 52) != places[0])
        )
    )


def _tiles(state: Record, name: str, count: int, board: range) -> list[int]:
    """The archive counts every board from 0."""
    tiles = _sized(need(state, name, list), name, count)
    return sorted(board[whole(tile, name, 0, len(board) - 1)] for tile in tiles)


def _mines(state: Record) -> Claim:
    count = whole(state.get("minesCount"), "minesCount", 1, 24)
    shown = _tiles(state, "_mines", count, range(25))
    return _claim(shown, lambda drawn: sorted(stake.mines(drawn)), mines=count)


def _keno(state: Record) -> Claim:
    shown = _tiles(state, "drawnNumbers", 10, stake.KENO_NUMBERS)
    return _claim(shown, lambda drawn: sorted(stake.keno(drawn)))


def _plinko(state: Record) -> Claim:
    rows, given = whole(state.get("rows"), "rows", 8, 16), state.get("path")
    path = list(_sized(given if type(given) is str else texts(state, "path"), "path", rows))
    if not set(path) <= {"L", "R"}:
        raise Refusal("`path` should hold only L and R.")
    claim = _claim(path, lambda drawn: ["LR"[side] for side in stake.plinko(drawn)])
    return claim._replace(inputs={"claimed": str(path.count("R")), "rows": str(rows)})


def _wheel(state: Record) -> Claim:
    segments = whole(state.get("segments"), "segments", 10, 50)
    shown = whole(state.get("result"), "result", 0, segments - 1)
    return _claim([shown], lambda drawn: [stake.pick(drawn[0], segments)], segments=segments)


def _roulette(state: Record) -> Claim:
    shown = whole(state.get("result"), "result", 0, 36)
    return _claim([shown], lambda drawn: [stake.pick(drawn[0], 37)])


def _diamonds(state: Record) -> Claim:
    hand = claims.faces(stake.GEMS, {"orange": "pink"})(",".join(texts(state, "hand")))
    return _claim(
        _sized(hand, "hand", 5), lambda drawn: [stake.GEMS[stake.pick(w, 7)] for w in drawn]
    )


GAMES: dict[str, Callable[[Record], Claim]] = {
    "dice": _dice,
    "limbo": _limbo,
    "hilo": _hilo,
    "mines": _mines,
    "keno": _keno,
    "plinko": _plinko,
    "wheel": _wheel,
    "roulette": _roulette,
    "diamonds": _diamonds,
}


def _dice_offer(state: Record) -> tuple[bool | None, Fraction]:
    result, target = _hundredths(state, "result"), _hundredths(state, "target")
    if state.get("condition") not in ("above", "below") or not 0 < target < 10_000:
        raise Refusal("`condition` should be above or below, and `target` between 0 and 100.")
    above = state["condition"] == "above"
    chance = Fraction(10_000 - target if above else target, 10_000)
    return None if result == target else (result > target) == above, RETURN / chance


def _limbo_offer(state: Record) -> tuple[bool | None, Fraction]:
    result = number(state.get("result"), "result")
    target = number(state.get("multiplierTarget"), "multiplierTarget")
    if target <= 1:
        raise Refusal("`multiplierTarget` should be over 1.")
    on_the_line = 0 < abs(result - target) <= target * shapes.FLOAT_NOISE
    return None if on_the_line else result >= target, target


# Whether the recorded result wins (None if it is too close to call), and what a win pays.
PRICED = {"dice": _dice_offer, "limbo": _limbo_offer}


def wrong_payment(game: str, state: Record, bet: Record) -> str:
    """How the payout contradicts the recorded result; empty if it does not, or cannot be told."""
    if game not in PRICED:
        return ""
    won, due = PRICED[game](state)
    amount, payout, multiplier = (
        number(bet.get(name), name) for name in ("amount", "payout", "payoutMultiplier")
    )
    least = due * _LEEWAY
    if won and (multiplier < least or payout + _SMALLEST_COIN < amount * least):
        return (
            f"This is a win at x{fixed(round(due * 10**4), 4)}, but it is recorded as paying "
            f"{_coins(payout)} on {_coins(amount)}, at x{fixed(round(multiplier * 10**4), 4)}."
        )
    if won is False and (payout or multiplier):
        return "The result misses the target, but the bet is recorded as a win."
    return ""


def _coins(amount: Fraction) -> str:
    return fixed(round(amount / _SMALLEST_COIN), 8)
