"""Letting the hashes choose among the readings of a paste. Labels only narrow the choice."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from hashlib import sha512
from itertools import islice, product

from games.fair import budget
from games.fair.fields import read_all
from games.fair.messages import Message, code_of
from verifier.chains.checkpoints import SPACING, locate
from verifier.engine.commitments import OF_BYTES, OF_TEXT
from verifier.engine.inputs import as_hash
from verifier.engine.pairs import PairScheme
from verifier.engine.walker import WEB_LINKS, Walker
from verifier.intake import names
from verifier.intake.paste import shapes
from verifier.intake.paste.found import Found
from verifier.intake.paste.hashing import TOLD_APART
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS

_MOST_VALUES = 200
_MOST_TRIALS = 1_000
_OVERRULED = ("unlabelled", "maybe_seed", "left_out")  # notes on the first guess
_SEARCHED = ("server_seed", "client_seed", "nonce", "claimed")


def _candidates(found: Found) -> list[str]:
    words = [word for text in found.loose for word in shapes.words(text)]
    return list(dict.fromkeys(words + found.values))[:_MOST_VALUES]


def pair_up(found: Found, paste: Paste) -> None:
    """A value whose SHA-256 is another is the seed. It never displaces a labelled one."""
    inputs = paste.inputs
    if "hash" in inputs:
        return
    told = {name: shapes.words(inputs.get(name, "")) for name in ("server_seed", "commitment")}
    if len(told["server_seed"]) == 1 and (told["commitment"] or paste.game == "crash"):
        return
    pool = _candidates(found) + told["server_seed"]
    hashes = {as_hash(each) for each in told["commitment"] or pool} - {None}
    pairs = [
        (seed, way.digest(seed))
        for seed in told["server_seed"] or pool
        for way in (OF_TEXT, OF_BYTES)
        if (way is OF_TEXT or re.fullmatch("([0-9a-f]{2})+", seed)) and way.digest(seed) in hashes
    ]
    is_link = paste.game == "crash" and pairs and as_hash(pairs[0][0])
    if len(pairs) == 1 and not is_link:
        inputs["server_seed"], inputs["commitment"] = pairs[0]
        paste.notes.append(TOLD_APART)


def find_operator(text: str, paste: Paste) -> None:
    """A hash on a known chain names its operator, and so does Aviator's combined hash."""
    inputs = paste.inputs
    if not paste.operator and "client_seeds" in inputs:
        seeds = inputs.get("server_seed", "") + inputs["client_seeds"].replace(",", "")
        if sha512(seeds.encode(errors="replace")).hexdigest() in text.lower():
            paste.operator = "aviator"
            paste.guessed.add("operator")
    digest = as_hash(inputs.get("hash", ""))
    if digest and paste.operator not in ("", "any", "custom"):
        place = locate(digest, Walker(WEB_LINKS), most=SPACING)
        if place and place.operator != paste.operator:
            paste.operator, paste.game = "any", "crash"
            paste.notes.append(
                Message(
                    "chain_names_operator",
                    "The hash is on a chain of {operator}, whatever the words say.",
                    operator=OPERATORS[place.operator].name,
                )
            )


def search(found: Found, paste: Paste) -> None:
    """Try each reading of a seed-pair round, and keep the one that gives the result shown."""
    inputs, pool = paste.inputs, _candidates(found)
    fixed = {name: text for name, text in inputs.items() if name not in paste.guessed}
    if paste.errors or paste.obstacle or "client_seeds" in fixed or paste.game == "crash":
        return
    if paste.game in names.GAME_NAMES.values() and fixed.keys() >= {*_SEARCHED}:
        paste.operator = paste.operator or "any"  # which tries each house, and states its own luck
        return
    if "commitment" in fixed and "server_seed" not in fixed:
        return
    fits, chances = [], dict[tuple[str, ...], Fraction]()
    for scheme, reading in islice(_trials(paste, fixed, pool), _MOST_TRIALS):
        budget.draw()
        values, errors = read_all(scheme.accepted, reading)
        report = None if errors else scheme.judge(values, Walker(0))
        if report and report.result_of("outcomes") is not None:
            # Houses that share a recipe are one try.
            chances[(*map(reading.__getitem__, _SEARCHED), *report.outcomes)] = scheme.chance(
                values
            )
            if report.result_of("outcomes"):
                fits.append((not report.result_of("commitment"), scheme.game, reading))
    if not fits:
        return
    _, game, paste.inputs = min(fits, key=lambda fit: fit[0])
    paste.operator, paste.game = paste.operator or "any", game
    paste.guessed |= paste.inputs.keys() - fixed.keys()
    paste.luck = min(Fraction(1), sum(chances.values(), Fraction()))
    paste.notes = [n for n in paste.notes if code_of(n) not in _OVERRULED]
    paste.notes.append(
        Message(
            "reading_luck",
            "This reading was kept because it gives the result shown. Readings tried: {tried:,}. "
            "Unrelated values would fit one of them about 1 time in {times:,}.",
            tried=len(chances),
            times=round(1 / paste.luck) if paste.luck else 10**12,
        )
    )


def _trials(
    paste: Paste, fixed: Mapping[str, str], pool: list[str]
) -> Iterator[tuple[PairScheme, dict[str, str]]]:
    free = [each for each in pool if each not in fixed.values() and not names.is_name(each)]
    # Values with a digit go first, since the rest are mostly the words of a sentence.
    seeds = sorted(
        (each for each in free if not shapes.RESULT.fullmatch(each) and len(each) > 3),
        key=str.isalpha,
    )
    shaped = {
        "server_seed": [each for each in seeds if len(each) >= 16],
        "client_seed": [each for each in seeds if not each.isalpha()] or seeds,
        "nonce": [each for each in free if shapes.WHOLE.fullmatch(each)],
        "claimed": [each for each in free if shapes.RESULT.fullmatch(each)],
    }
    schemes = [
        scheme
        for slug, operator in OPERATORS.items()
        if paste.operator in (slug, "", "any") and slug != "custom"
        for scheme in operator.schemes
        if isinstance(scheme, PairScheme) and paste.game in (scheme.game, "")
    ]
    options = ([fixed[name]] if name in fixed else shaped[name] for name in _SEARCHED)
    for chosen in islice(product(*options), _MOST_TRIALS):
        if len({*chosen}) == len(chosen):
            reading = {**fixed, **dict(zip(_SEARCHED, chosen, strict=True))}
            yield from ((scheme, reading) for scheme in schemes)
