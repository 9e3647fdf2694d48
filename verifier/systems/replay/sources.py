"""Where the rounds of a replay come from, forward in time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.chains.eras import ChainGame, Era
from verifier.engine import inputs
from verifier.engine.parts.game import Game
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.verify import sound_rounds

FIRST_NONCE = replace(inputs.NONCE, label=phrase("First nonce"), help="")
FIRST_ROUND = replace(crash.ROUND, label=phrase("First round"), advanced=False, required=True)
NAMES = ("server_seed", "commitment", "client_seed", "nonce", "round")  # any asks for a replay
_AT_ONCE = 1_000  # rounds of a chain, which can only be walked backward

NO_COMMITMENT = Message(
    "no_commitment",
    "Without its commitment, nothing shows that this server seed was fixed before play.",
)
NOT_ANCHORED = Message(
    "traced_chain",
    "Players traced this chain. We know of no terminating hash that its operator published.",
)
ERA_UNSURE = Message(
    "era_unsure",
    "Nobody knows which era some of these rounds were in. They are drawn by the one that you chose.",
)


@dataclass(frozen=True)
class SourceRound:
    number: int  # its nonce, or its number on the chain
    outcomes: str
    inputs: Mapping[str, str]  # that the verifier needs to find it


@dataclass(frozen=True)
class Source:
    rounds: Iterator[SourceRound]
    notes: list[str]


def fields_of(scheme: Scheme | None) -> tuple[Field, ...]:
    """What says where to start. Empty where one round does not lead to the next."""
    if isinstance(scheme, ChainGame):
        return (FIRST_ROUND,) if scheme.chains else ()
    if not (scheme and scheme.is_on_pair and inputs.ROUNDS in scheme.fields):
        return ()
    own = scheme.own_inputs if isinstance(scheme, Game) else ()
    further = [field for field in own if field.required and field not in scheme.terms]
    seed = replace(inputs.SERVER_SEED, required=True)
    return seed, inputs.COMMITMENT, inputs.CLIENT_SEED, FIRST_NONCE, *further


def on_pair(scheme: Scheme, given: Mapping[str, str], count: int) -> Source:
    first = _checked(scheme, given)
    try:
        rows = sound_rounds(first).rows(count)
    except Refusal as refusal:
        name = "nonce" if refusal.field == "rounds" else refusal.field
        raise Refusal(refusal.message, name) from None
    rounds = (SourceRound(int(nonce), outcomes, {"nonce": nonce}) for nonce, outcomes in rows)
    untied = NO_COMMITMENT if first.lacks_commitment else first.unchecked.get("commitment")
    return Source(rounds, [note for note in (untied, scheme.caveat) if note])


def on_chain(scheme: ChainGame, values: Values, first: int, count: int) -> Source:
    era = scheme.candidates(values, None)[0]  # the one that the bet is priced by
    if not era.chain or not (known := known_rounds(era)):
        raise Refusal.of(
            "no_known_rounds",
            "We hold no rounds of this era. Choose one of: {eras}.",
            "round",
            eras=", ".join(each.slug for each in scheme.eras if known_rounds(each)),
        )
    if first not in known:
        raise Refusal.of(
            "round_not_known",
            "Of {era}, we hold rounds {first:,} to {last:,}.",
            "round",
            era=era.name,
            first=known[0],
            last=known[-1],
        )
    numbers = range(first, min(first + count, known.stop))
    rivals = (each for each in scheme.eras if each is not era and each.chain is era.chain)
    notes: list[str] = [] if era.chain.is_published else [NOT_ANCHORED]
    if any(each.rounds.start < numbers.stop and first < each.rounds.stop for each in rivals):
        notes.append(ERA_UNSURE)
    return Source(_forward(scheme, era, numbers), notes)


def known_rounds(era: Era) -> range:
    if not era.chain:
        return range(0)
    first = max(era.chain.first_round, era.rounds.start, 1)
    return range(first, min(era.chain.latest[0] + 1, era.rounds.stop))


def _forward(scheme: ChainGame, era: Era, numbers: range) -> Iterator[SourceRound]:
    assert era.chain
    for start in range(0, len(numbers), _AT_ONCE):
        some = numbers[start : start + _AT_ONCE]
        last = _checked(scheme, {"hash": era.chain.at(some[-1])[1], "era": era.slug})
        for number, outcomes, link in reversed(list(sound_rounds(last).rows(len(some)))):
            yield SourceRound(int(number), outcomes, {"hash": link})


def _checked(scheme: Scheme, given: Mapping[str, str]) -> Report:
    return scheme.verify({**given, "rounds": "1"}, Walker())
