"""Any other casino, by a recipe that is given as text, or by one of the well-known crash formulas."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from games.fair import parsing
from games.fair.amounts import WHOLE, Edge
from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.chains.checkpoints import SPACING, Place, locate
from verifier.chains.eras import TERMINATING_HASH, ChainCrash, Era, chain_games
from verifier.chains.formulas import Formula, Modulus, Ratio32, Ratio52
from verifier.engine import claims, commitments, inputs, shapes
from verifier.engine.parts import recipe_text
from verifier.engine.parts.game import Game
from verifier.engine.report import Hint, Report, Step
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes._registry import OPERATORS

EVIDENCE = phrase(
    "None of ours: the recipe is the one that you give, so take it from the operator's own fairness page."
)


def _edge_of_rtp(text: str) -> Edge:
    rtp = parsing.decimal(text.removesuffix("%"), 2)
    if not 1 <= rtp <= WHOLE:
        raise Refusal.of("rtp_out_of_range", "An RTP is above 0 and at most 100, in percent.")
    return Edge(WHOLE - rtp)


class _Coin(shapes.FaceList):
    def read(self, text: str) -> list[str]:
        if len(flips := super().read(text)) > 1:
            raise inputs.too_many("claimed", 1)
        return flips


_COIN = _Coin(("heads", "tails"), "heads", {"h": "heads", "t": "tails", "0": "heads", "1": "tails"})
_NUMBER = shapes.Number(37, 0, "17")
_STREAM = "hash=hmac-sha256 key=server message=client:nonce:0 read=scaled result="


@lru_cache(64)
def _declared(
    recipe: recipe_text.Recipe, commitment: commitments.Commitment = commitments.PRESUMABLY_OF_TEXT
) -> Game:
    return Game("", "", recipe.digest, recipe.as_result(), commitment=commitment)


class ByRecipe(Scheme):
    """It reads the recipe and the round. The game that the recipe declares does the rest."""

    evidence = EVIDENCE
    is_on_pair = True

    def __init__(self, game: str, name: str, shape: shapes.Shape, usual: str) -> None:
        self.game, self.name = game, name
        self.usual = recipe_text.result_of(usual)
        self.recipe = Field(
            "recipe",
            phrase("Recipe"),
            self._parse,
            phrase("For example {example}", example=_STREAM + usual),
            example=_STREAM + usual,
            required=True,
        )
        self.fields = (
            self.recipe,
            inputs.SERVER_SEED,
            inputs.COMMITMENT,
            *(replace(field, required=False) for field in (inputs.CLIENT_SEED, inputs.NONCE)),
            claims.field(shape.read, shape.example),
            inputs.ROUNDS,
        )

    def _parse(self, text: str) -> recipe_text.Recipe:
        recipe = recipe_text.parse(text)
        if _kind(recipe.result) != _kind(self.usual):
            raise Refusal.of(
                "bad_recipe",
                "The recipe's `result` does not suit this game. For example: {examples!s}.",
                examples=self.usual.text,
            )
        return recipe

    def committed_by(self, values: Values) -> commitments.Commitment:
        """How this casino commits is not known, so a hash that differs accuses no one."""
        is_of_bytes = commitments.OF_BYTES.is_of(values["server_seed"] or "", values["commitment"])
        return commitments.OF_BYTES if is_of_bytes else commitments.PRESUMABLY_OF_TEXT

    def check(self, values: Values, walker: Walker) -> Report:
        recipe = values["recipe"]
        needed = recipe.digest.inputs | ({"nonce"} if values["rounds"] else set())
        _require(values, *(f for f in (inputs.CLIENT_SEED, inputs.NONCE) if f.name in needed))
        given = values | {"client_seed": values["client_seed"] or ""}
        report = _declared(recipe, self.committed_by(values)).check(given, walker)
        report.notes.append(recipe.in_words())
        return report

    def chance(self, values: Values) -> Fraction:
        return _declared(values["recipe"]).chance(values)

    def near_misses(self, values: Values) -> list[Hint]:
        return _declared(values["recipe"]).near_misses(values)


def _kind(result: recipe_text.Count | recipe_text.Ratio) -> tuple[type, bool]:
    return type(result), "heads" in result.text


def _require(values: Values, *fields: Field) -> None:
    for field in fields:
        if values[field.name] is None:
            replace(field, required=True).read("")


@dataclass(frozen=True)
class _OnChain(Formula):
    """A recipe for a chain, whose hash is the server seed and whose salt is the client seed."""

    recipe: recipe_text.Recipe

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str | bytes, str | bytes]:
        key, message = self.recipe.digest.key_and_message(_as_seeds(round_hash, salt), 0)
        return key or "", message

    def digest(self, round_hash: str, salt: str) -> bytes:
        return self.recipe.digest.at(_as_seeds(round_hash, salt), 0)

    def point(self, digest: bytes) -> int:
        return int(Fraction(self.recipe.read_from(digest).outcomes[0]) * 100)

    in_floats = point

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        return [(phrase("recipe"), self.recipe.in_words())]

    def step(self, round_hash: str, salt: str) -> Step:
        return _declared(self.recipe).steps(_as_seeds(round_hash, salt))[0]


def _as_seeds(round_hash: str, salt: str) -> Values:
    return {"server_seed": round_hash, "client_seed": salt}


class Custom(ChainCrash):
    """Crash on a chain, or with a recipe and no hash, on a seed pair."""

    on_pair = ByRecipe("crash", phrase("Crash"), shapes.Multiple(), "0.99*N/(N-h)")

    def __init__(self) -> None:
        super().__init__(EVIDENCE, ())
        self.fields = (
            replace(crash.HASH, required=False),
            replace(crash.SALT, required=False),
            Field(
                "formula",
                phrase("Formula"),
                choices=("ratio52", "ratio32", "modulus"),
                default="ratio52",
            ),
            Field(
                "rtp",
                phrase("RTP in percent"),
                _edge_of_rtp,
                phrase("For the two ratio formulas."),
                default="99",
                numeric=True,
            ),
            whole(
                "modulus",
                phrase("Modulus"),
                2,
                1_000_000,
                help=phrase("For the modulus formula: one round in this many busts at once."),
            ),
            crash.CLAIMED,
            crash.PREVIOUS_HASH,
            Field(
                "link",
                phrase("The chain hashes its"),
                choices=("text", "bytes"),
                default="text",
                advanced=True,
            ),
            TERMINATING_HASH,
            crash.ROUND,
            *self.bet_fields,
            inputs.ROUNDS,
            *(
                replace(f, required=False, advanced=True, example="")
                for f in self.on_pair.fields[:5]
            ),
        )

    def check(self, values: Values, walker: Walker) -> Report:
        if values["recipe"] and values["hash"] is None:
            return self.on_pair.check(values, walker)
        if values["server_seed"] and values["hash"] is None:
            _require(values, self.on_pair.recipe)
        _require(values, crash.HASH, crash.SALT)
        if values["recipe"] and "nonce" in values["recipe"].digest.inputs:
            raise Refusal.of("bad_recipe", "A recipe for a chain's hash has no nonce.", "recipe")
        report, salt = super().check(values, walker), values["salt"]
        if salt not in walker.trusted_salts:
            place = locate(values["hash"], Walker(), most=SPACING)
            owner = place and OPERATORS[place.operator]
            schemes = chain_games(owner) if owner else []
            if owner and all(
                era.salt != salt for scheme in schemes for era in scheme.eras_at(place)
            ):
                report.unchecked["salt"] = Message(
                    "wrong_salt",
                    "This hash is on a chain of {operator}, whose salt is another.",
                    operator=owner.name,
                )
            else:
                walker.trusted_salts.add(salt)
        return report

    def candidates(self, values: Values, place: Place | None) -> list[Era]:
        if recipe := values["recipe"]:
            slug, name = "recipe", recipe.in_words()
        else:
            slug, name = values["formula"], phrase("The {name} formula", name=values["formula"])
        as_bytes = values["link"] == "bytes"
        return [Era(slug, name, values["salt"], _formula(values), EVIDENCE, as_bytes=as_bytes)]


def _formula(values: Values) -> Formula:
    if values["recipe"]:
        return _OnChain(values["recipe"])
    if values["formula"] != "modulus":
        return (Ratio52 if values["formula"] == "ratio52" else Ratio32)(values["rtp"])
    if values["modulus"] is None:
        raise Refusal.of(
            "required", "The modulus formula needs its modulus, such as 33 or 101.", "modulus"
        )
    return Modulus(values["modulus"], bust=0 if values["claimed"] == ["0.00"] else 100)


OPERATOR = Operator(
    "custom",
    phrase("Another casino"),
    phrase(
        "Its fairness page should give the code, which you write as a recipe. An audit of a few bets can also find it. "
        "A crash chain has a salt. With the salt as the HMAC's key, it is ratio52. "
        "With the hash as the key, it is ratio32, or modulus if it tests for divisibility."
    ),
    [
        Custom(),
        ByRecipe("dice", phrase("Dice"), shapes.Number(), "0.00..100.00"),
        ByRecipe("limbo", phrase("Limbo"), shapes.Multiple(), "0.99*N/h"),
        ByRecipe("roulette", phrase("Roulette"), _NUMBER, "0..36"),
        ByRecipe("flip", phrase("Coin flip"), _COIN, "heads,tails"),
    ],
)
