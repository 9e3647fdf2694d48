"""Innocent causes of a mismatch in a crash round."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

from games.fair import chain
from games.fair.fields import read_all
from games.fair.messages import Message, joined, phrase
from verifier.chains.eras import chain_games
from verifier.engine import claims
from verifier.engine import inputs as shared
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS

# About one round in fifty shows 1.00, and one in a hundred each of the next few.
_COMMON_BELOW = 150


def diagnose(
    operator: Operator, scheme: Scheme, inputs: Mapping[str, str], report: Report
) -> list[Hint]:
    values, _ = read_all(scheme.accepted, inputs)
    failed = {check.name for check in report.failures} or {"commitment"}  # or it was no seed
    mending = (hint for hint in _slips(values) if _mends(scheme, inputs, hint, failed))
    # A hash does not fit by luck, but a result alone can.
    hints = [replace(hint, is_sure=failed != {"outcomes"}) for hint in mending]
    if "link" in failed and str(values.get("previous_hash")) in (
        chain.walk(values["hash"], 1, as_bytes=as_bytes) for as_bytes in (False, True)
    ):
        other_way = Message(
            "other_link",
            "The previous hash was made by hashing this one as text where the chain hashes its "
            "bytes, or the reverse. A tool probably worked it out: copy it from the casino.",
        )
        hints.append(Hint(other_way))
    if failed == {"salt"}:
        fit = Message(
            "wrong_salt",
            "With the chain's own salt, everything fits: {era}.",
            era=report.extra["recipe"],
        )
        return hints or [Hint(fit, {"salt": ""}, is_sure=True)]
    if "outcomes" in failed and not claims.places(values["claimed"][0]):
        return [hint for hint in hints if hint.is_sure]  # a colour or an animal often fits by luck
    if "outcomes" in failed and not hints:
        claimed = values["claimed"][0]
        if values.get("hash") and not report.extra.get("round"):  # a known chain has its own recipe
            hints = list(_other_recipes(operator, values["hash"], claimed))
        hints = hints or list(_near_misses(claimed, report.outcomes[0]))
    if failed == {"outcomes"} and _hundredths(values["claimed"][0]) < _COMMON_BELOW:
        luck = phrase("So low a result is common, so this could fit by luck.")
        hints = [Hint(joined(hint.message, luck), hint.fix) for hint in hints]
    return hints


def _hundredths(text: str) -> int:
    whole, _, part = text.partition(".")
    return int(whole + part[:2])


def _mends(scheme: Scheme, inputs: Mapping[str, str], hint: Hint, failed: set[str]) -> bool:
    again = scheme.verify({**inputs, **hint.fix}, Walker(50_000))
    return again.verdict != "mismatch" and failed <= {check.name for check in again.checks}


def _slips(values: Mapping[str, object]) -> Iterator[Hint]:
    round_hash, previous = (str(values.get(name) or "") for name in ("hash", "previous_hash"))
    if round_hash and previous:
        yield Hint(
            Message("hashes_swapped", "The two hashes are the wrong way round."),
            {"hash": previous, "previous_hash": round_hash},
        )
    elif round_hash:
        for as_bytes in (False, True):
            earlier = {"hash": chain.walk(round_hash, 1, as_bytes=as_bytes)}
            yield Hint(
                Message(
                    "next_hash",
                    "The round before gives that result: this is the following round's hash.",
                ),
                earlier,
            )
    for name, label in (("server_seed", phrase("server seed")), ("salt", phrase("salt"))):
        text = str(values.get(name) or "")
        tidy = shared.trimmed(text)
        if tidy != text:
            stray = Message(
                "miscopied",
                "The {label} has stray spaces, quotes or invisible characters.",
                label=label,
            )
            yield Hint(stray, {name: tidy})
        if tidy != tidy.lower():
            upper = Message(
                "miscopied",
                "The {label} is in upper case, and should be in lower case.",
                label=label,
            )
            yield Hint(upper, {name: tidy.lower()})
    if isinstance(seeds := values.get("client_seeds"), list):
        for order in list(permutations(seeds))[1:]:
            yield Hint(
                Message("other_order", "The players' seeds are in another order."),
                {"client_seeds": ",".join(order)},
            )


def _other_recipes(asked: Operator, round_hash: str, claimed: str) -> Iterator[Hint]:
    for operator in sorted(OPERATORS.values(), key=lambda each: each is not asked):
        for scheme in chain_games(operator):
            fitting = (era for era in scheme.eras if era.variant(round_hash, claimed) is not None)
            if era := next(fitting, None):
                fix = {"operator": operator.slug, "game": scheme.game, "era": era.slug, "salt": ""}
                yield Hint(
                    Message(
                        "other_recipe", "Another recipe gives that result: {era}.", era=era.name
                    ),
                    fix,
                )


def _near_misses(claimed: str, actual: str) -> Iterator[Hint]:
    if {claimed, actual} == {"0.00", "1.00"}:
        yield Hint(
            Message(
                "instant_bust",
                "An instant bust is written 0.00 by some operators and 1.00 by others.",
            ),
            {"claimed": actual},
        )
    elif why := claims.maybe_hundredths(claimed, actual):
        yield Hint(why, {"claimed": actual})
    elif _hundredths(claimed) == _hundredths(actual) + 1:
        yield Hint(
            Message(
                "lookalike",
                "That is 0.01 higher, as if it were rounded to the nearest and not cut: a rounding variant that we have not seen confirmed.",
            )
        )
