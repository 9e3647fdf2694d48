"""One game of another operator, put together from the parts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from games.fair.fields import Field, Values
from games.fair.refusal import Refusal
from verifier.engine import commitments, inputs, pay
from verifier.engine.drawn import Drawn, DrawnGame
from verifier.engine.parts.digests import Digest, Draws
from verifier.engine.parts.results import Result
from verifier.engine.pay import Case, Pay
from verifier.engine.report import Step
from verifier.engine.scheme import Strength


def _hex(text: str) -> str:
    try:
        return bytes.fromhex(inputs.trimmed(inputs.seed(text))).hex()
    except ValueError:
        raise Refusal.of(
            "not_hex",
            "This operator's server seed is hex: pairs of the digits 0 to 9 and a to f. Is this the client seed, or cut short?",
        ) from None


@dataclass(eq=False)
class Game(DrawnGame):
    game: str
    name: str
    digest: Digest
    result: Result
    pay: Pay | None = None
    evidence: str = ""  # where empty, the operator's; so too the next two
    strength: Strength = ""
    commitment: commitments.Commitment = commitments.OF_TEXT
    caveat: str = ""  # what is known against the recipe
    own_inputs: tuple[Field, ...] = ()  # those of its digest, beyond the seeds and the nonce
    # Why -> the outcomes that honest code may show instead. They are tried after a claim fails.
    variants: Callable[["Game", Values], Mapping[str, list[str]]] = lambda *_: {}
    lookalikes: Callable[["Game", Values], Mapping[str, str]] = lambda *_: {}  # a hint, and no pass

    def __post_init__(self) -> None:
        self.shape, self.open_ended = self.result.shape, self.result.open_ended
        seed, named = inputs.SERVER_SEED, self.digest.inputs
        if self.digest.key_is_hex and self.digest.key == "{server_seed}":
            seed = replace(seed, parse=_hex, verbatim=False)
        fields = (
            seed,
            inputs.COMMITMENT,
            *(each for each in (inputs.CLIENT_SEED, inputs.NONCE) if each.name in named),
            *self.own_inputs,
            self.shape.field,
            *self.result.fields,
            *((*self.pay.choices, *pay.FIELDS) if self.pay else ()),
            *([inputs.ROUNDS] if "nonce" in named else []),
        )
        once: dict[str, Field] = {}  # a setting of the draw may be a choice of the pay too
        for field in fields:
            once.setdefault(field.name, field)
        self.fields = tuple(once.values())

    def draw(self, values: Values) -> Drawn:
        return self.result.draw(Draws(self.digest, values), values)

    def steps(self, values: Values) -> list[Step]:
        self.result.draw(draws := Draws(self.digest, values, log={}), values)
        return draws.steps()

    def draw_count(self, values: Values) -> int:
        self.result.draw(draws := Draws(self.digest, values, log={}), values)
        return sum(len(lines) or 1 for lines in (draws.log or {}).values())

    def size(self, values: Values) -> int:
        return self.result.size(values)

    def other_results(self, values: Values) -> Mapping[str, list[str]]:
        return self.variants(self, values)

    def lookalike_results(self, values: Values) -> Mapping[str, str]:
        return self.lookalikes(self, values)

    def cases(self, values: Values) -> Iterable[Case] | None:
        if self.pay and self.pay.odds:
            return self.pay.odds(self.result, values)
        chances, rule = self.result.chances(values), self.pay
        if not (chances and rule):
            return None
        return (
            Case(",".join(each), chance, rule.multiplier(each, values)) for each, chance in chances
        )


def declared(
    *games: Game,
    evidence: str,
    strength: Strength,
    commitment: commitments.Commitment | None = None,
) -> list[Game]:
    """An operator's games, with what they have in common."""
    for game in games:
        game.evidence, game.strength = game.evidence or evidence, game.strength or strength
        if commitment and game.commitment is commitments.OF_TEXT:
            game.commitment = commitment
    return list(games)
