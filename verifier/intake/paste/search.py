"""A seed-pair round: a short search for the reading whose result appears in the text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import prod

from games.fair import budget
from games.fair.fields import read_all
from games.fair.messages import Message
from verifier.engine.commitments import OF_TEXT
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.intake import terms
from verifier.intake.paste import bets, hashing, priors
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste
from verifier.intake.paste.priors import Prior
from verifier.intake.paste.results import ShownResults
from verifier.schemes import OPERATORS

MOST_TRIALS = 400
_UNNAMED_GAMES = ("dice", "limbo", "roll", "keno")  # where a fit can be worth something
_WORTH_KEEPING = Fraction(1, 20)
_BOARDS = ("mines", "plinko", "keno")
_PLACES = ("claimed", "picks", "opened")
_NUMBERS = re.compile(r"[0-9]{1,2}(?:,[0-9]{1,2})*+")


@dataclass(frozen=True)
class FittingReading:
    luck: Fraction
    game: str
    reading: dict[str, str]
    outcomes: list[str]
    claimed: str


def judged(scheme: Scheme, inputs: Mapping[str, str]) -> Report:
    budget.check()
    values, errors = read_all(scheme.accepted, inputs)
    return Report(errors=errors) if errors else scheme.judge(values, Walker(0))


def solve(
    text: str, found: Sequence[Candidate], paste: Paste, typed: Mapping[str, str], trials: int
) -> None:
    pair = hashing.place_seed(found, paste)
    _doubt_later_hash(text, paste)
    paste.inputs |= typed
    options = _priors(found, paste, pair, typed)
    schemes = _schemes(paste)
    own = schemes[0] if schemes and paste.game else None
    if own or len(schemes) == 1:
        paste.inputs = bets.settings(text, found, schemes[0], paste) | paste.inputs
    likeliest = {name: next(iter(prior.shares)) for name, prior in options.items() if prior.shares}
    spoken_for = {
        each for name in options if options[name].is_captioned for each in options[name].shares
    }
    free = [each for each in found if each.role == "claimed" or each.text not in spoken_for]
    fits = [] if "claimed" in typed else list(_fits(schemes, options, free, paste, trials))
    fit = min(fits, key=lambda fit: fit.luck, default=None)
    if fit and not (paste.game or fit.luck < _WORTH_KEEPING):
        fit = None
    reading = fit.reading if fit else likeliest
    if not fit and "commitment" not in paste.inputs and not options["server_seed"].is_captioned:
        paste.guessed.add("server_seed")
    paste.inputs |= reading
    paste.guessed |= {name for name in reading if not options[name].is_sure}
    is_as_captioned = reading == likeliest and all(options[name].is_captioned for name in reading)
    if fit and not paste.game:
        paste.game, is_as_captioned = fit.game, False
        paste.guessed.add("game")
        own = next(scheme for scheme in schemes if scheme.game == fit.game)
    shown = ShownResults.among(
        [e for e in free if e.role == "claimed" or e.text != reading.get("nonce")], own, paste.game
    )
    if "claimed" not in typed:
        drawn = fit.outcomes if fit else judged(own, paste.inputs).outcomes if own else []
        shown.settle(paste, drawn, fit.claimed if fit else "")
    if fit and not (is_as_captioned and shown.is_captioned):
        paste.luck = fit.luck
        paste.notes.append(
            Message(
                "reading_luck",
                "This reading was kept because it gives the result shown. "
                "Unrelated values would fit like this about 1 time in {times:,}.",
                times=round(1 / fit.luck) if fit.luck else 10**12,
            )
        )
    elif not is_as_captioned and "claimed" in typed:
        paste.luck = Fraction(1)
    if (
        paste.game
        and schemes
        and not (paste.operator or paste.unlisted)
        and "claimed" in paste.inputs
    ):
        paste.operator = "any"  # which tries each house, and states its own luck
    if own:
        _recount(own, paste)
        bets.place(text, found, own, paste, lambda inputs: judged(own, inputs))
        _doubt_counting(own, paste)


def _doubt_later_hash(text: str, paste: Paste) -> None:
    """Rotating reveals a seed and shows the next one's hash, and people paste them in that order."""
    seed, commitment = paste.inputs.get("server_seed"), paste.inputs.get("commitment")
    if seed and commitment and OF_TEXT.digest(seed) != commitment:
        between, is_later, _ = text.partition(seed)[2].partition(commitment)
        if is_later and terms.says_rotated(between[:500]):
            paste.guessed.add("commitment")


def _doubt_counting(scheme: Scheme, paste: Paste) -> None:
    """Where no list of results shows how the places are counted, the other way may fit."""
    places = _places(paste)
    if scheme.game not in _BOARDS or "," in places.get("claimed", ""):
        return
    if judged(scheme, paste.inputs).failures:
        report = judged(scheme, paste.inputs | _moved(places, 1 if scheme.game == "keno" else -1))
        if not (report.failures or report.errors):
            paste.guessed |= places.keys()


def _places(paste: Paste) -> dict[str, str]:
    return {
        name: text for name in _PLACES if _NUMBERS.fullmatch(text := paste.inputs.get(name, ""))
    }


def _moved(places: Mapping[str, str], step: int) -> dict[str, str]:
    return {
        name: ",".join(str(int(place) + step) for place in text.split(","))
        for name, text in places.items()
    }


def _recount(scheme: Scheme, paste: Paste) -> None:
    """Records count a board's places from 0 and people from 1, and a paste may be either's."""
    lists = _places(paste)
    if "," not in lists.get("claimed", "") or judged(scheme, paste.inputs).result_of("outcomes"):
        return
    for step in (1, -1):
        moved = _moved(lists, step)
        if judged(scheme, paste.inputs | moved).result_of("outcomes"):
            paste.inputs |= moved
            paste.guessed |= moved.keys()
            chance = scheme.chance(read_all(scheme.accepted, paste.inputs)[0])
            paste.luck = min(Fraction(1), 3 * chance)
            return


def _priors(
    found: Sequence[Candidate], paste: Paste, pair: str, typed: Mapping[str, str]
) -> dict[str, Prior]:
    inputs = paste.inputs
    seed = priors.server_seed(found) if "commitment" not in inputs else Prior({})
    if "server_seed" in inputs:
        seed = priors.stated(inputs["server_seed"])._replace(
            is_sure="server_seed" not in paste.guessed
        )
    client = priors.client_seed(found, pair, (value.lower() for value in inputs.values()))
    if not (seed.is_captioned or client.is_captioned) and seed.shares:
        client = Prior(
            dict(sorted(client.shares.items(), key=lambda each: each[0] == next(iter(seed.shares))))
        )
    nonce = priors.nonce(found, pair)
    if not nonce.is_captioned:
        client, nonce = priors.split_nonce(client) or (client, nonce)
    options = {"server_seed": seed, "client_seed": client, "nonce": nonce}
    if not seed.is_captioned and [*client.shares] == [*seed.shares][:1]:
        options["client_seed"] = Prior({})
    return options | {name: priors.stated(typed[name]) for name in options if name in typed}


def _schemes(paste: Paste) -> list[Scheme]:
    is_named = paste.operator not in ("", "any")
    return [
        scheme
        for slug, operator in OPERATORS.items()
        if (slug == paste.operator if is_named else slug not in ("any", "custom"))
        for scheme in operator.schemes
        if scheme.is_on_pair
        and (scheme.game == paste.game if paste.game else scheme.game in _UNNAMED_GAMES)
    ]


def _fits(
    schemes: Sequence[Scheme],
    options: Mapping[str, Prior],
    found: Sequence[Candidate],
    paste: Paste,
    trials: int,
) -> Iterator[FittingReading]:
    """A fit's luck is the chance of its result, over its reading's share of the prior."""
    shown = {scheme: ShownResults.among(found, scheme, scheme.game) for scheme in schemes}
    schemes = [scheme for scheme in schemes if shown[scheme].options]
    known = {name: prior.shares for name, prior in options.items() if prior.shares}
    for values in islice(product(*known.values()), max(1, trials // max(1, len(schemes)))):
        reading = dict(zip(known, values, strict=True))
        if reading.get("server_seed") == reading.get("client_seed"):
            continue
        inputs = {**paste.inputs, **reading}
        drawn = [(scheme, judged(scheme, inputs).outcomes) for scheme in schemes]
        recipes = len({tuple(outcomes) for _, outcomes in drawn if outcomes})  # copies are one try
        share = prod(known[name][value] for name, value in reading.items())
        for scheme, outcomes in drawn:
            rivals = shown[scheme].like(outcomes) if outcomes else []
            for claimed in shown[scheme].options if outcomes else ():
                if claimed == reading.get("nonce") and not shown[scheme].is_captioned:
                    continue
                if not _may_be(claimed, outcomes, shown[scheme], rivals):
                    continue
                given = inputs | {"claimed": claimed}
                if judged(scheme, given).result_of("outcomes"):
                    chance = scheme.chance(read_all(scheme.accepted, given)[0])
                    luck = chance * recipes * max(1, len(rivals)) / share
                    yield FittingReading(
                        min(Fraction(1), luck), scheme.game, reading, outcomes, claimed
                    )


def _may_be(
    claimed: str, outcomes: Sequence[str], shown: ShownResults, rivals: Sequence[str]
) -> bool:
    """A quick look, which spares the scheme most of the comparing."""
    digits = "".join(filter(str.isdigit, claimed))
    if outcomes[1:] or not outcomes[0][0].isdigit():
        return claimed in rivals[:2]
    is_written_so = shown.is_captioned or claimed in rivals or len(digits) > 2
    return is_written_so and digits.lstrip("0")[:1] == outcomes[0].replace(".", "").lstrip("0")[:1]
