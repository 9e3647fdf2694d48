"""Skin.Club. Recipes: github.com/skinclub-tech/provably-fair-validator."""

from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import inputs
from verifier.engine.commitments import PRESUMABLY_OF_TEXT, Commitment
from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.results import Roll
from verifier.engine.report import Report
from verifier.engine.scheme import Operator
from verifier.engine.walker import Walker
from verifier.schemes.skin_club import records

DIGEST = Hmac("{client_seed}-{nonce}", "{server_seed}", "sha512")
SALTED = Hmac("{salt}", "{server_seed}")
SALT = Field("salt", phrase("Salt"), inputs.seed, phrase("Revealed with the server seed."))
NO_ITEMS = phrase("Which item a roll wins depends on the case, and is not checked.")


def top60(draws: Draws, n: int) -> int:
    h = int(draws.digest().hex()[:15], 16)
    draws.note("h = {0:015x} = {0}; 1 + h mod {1} = {2}", h, n, 1 + h % n)
    return h % n


class _Salted(Game):
    def committed_by(self, values: Values) -> Commitment:
        def named(seed: str) -> Values:
            return {"salt": values["salt"] or "", "server_seed": seed}

        return Commitment(
            lambda seed: SALTED.at(named(seed), 0).hex(),
            lambda seed: SALTED.step(named(seed), 0, phrase("The commitment"), []),
            short_seed=16,
        )

    def check(self, values: Values, walker: Walker) -> Report:
        if values["server_seed"] and values["commitment"] and not values["salt"]:
            raise Refusal.of(
                "salt_needed", "Give the salt too: the commitment is made with it.", "salt"
            )
        return super().check(values, walker)


class _Battle(Game):
    def check(self, values: Values, walker: Walker) -> Report:
        report = super().check(values, walker)
        report.wanted["commitment"] = Message(
            "beacon_on_trust",
            "A battle has no commitment. Its beacon is taken on trust here, so compare it with its source.",
        )
        return report


ROLL = Roll(top60, 100_000, first=1)

OPERATOR = Operator(
    "skin-club",
    "Skin.Club",
    phrase(
        "A roll's details give the seeds, the salt and the nonce. For a battle, the server seed is its beacon, and the client seed is every player's, joined by commas."
    ),
    declared(
        _Salted("roll", phrase("Case roll"), DIGEST, ROLL, caveat=NO_ITEMS, own_inputs=(SALT,)),
        _Battle(
            "battle",
            phrase("Case battle"),
            DIGEST,
            ROLL,
            commitment=PRESUMABLY_OF_TEXT,
            caveat=NO_ITEMS,
        ),
        evidence=phrase(
            "It reproduces the two examples in Skin.Club's own validator, and has not been tried on real bets."
        ),
        strength="fair",
    ),
    ("SkinClub", "skin.club"),
    readers=[records],
)
