"""The many copies of the well-known crash games, with the formula and its constants as given."""

from dataclasses import replace

from games.fair import parsing
from games.fair.amounts import WHOLE, Edge
from games.fair.fields import Field, Values, whole
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.chains.checkpoints import SPACING, Place, locate
from verifier.chains.eras import TERMINATING_HASH, ChainCrash, ChainGame, Era
from verifier.chains.formulas import Formula, Modulus, Ratio32, Ratio52
from verifier.engine import inputs
from verifier.engine.report import Report
from verifier.engine.scheme import Operator
from verifier.engine.walker import Walker
from verifier.schemes._registry import OPERATORS

EVIDENCE = "None of ours: the recipe is the one that you give, so take it from the operator's own fairness page."


def _edge_of_rtp(text: str) -> Edge:
    rtp = parsing.decimal(text.removesuffix("%"), 2)
    if not 1 <= rtp <= WHOLE:
        raise Refusal.of("rtp_out_of_range", "An RTP is above 0 and at most 100, in percent.")
    return Edge(WHOLE - rtp)


class Custom(ChainCrash):
    def __init__(self) -> None:
        super().__init__(EVIDENCE, ())
        self.fields = (
            replace(crash.HASH, required=True),
            replace(crash.SALT, required=True),
            Field(
                "formula", "Formula", choices=("ratio52", "ratio32", "modulus"), default="ratio52"
            ),
            Field(
                "rtp",
                "RTP in percent",
                _edge_of_rtp,
                "For the two ratio formulas.",
                default="99",
                numeric=True,
            ),
            whole(
                "modulus",
                "Modulus",
                2,
                1_000_000,
                help="For the modulus formula: one round in this many busts at once.",
            ),
            crash.CLAIMED,
            crash.PREVIOUS_HASH,
            Field(
                "link",
                "The chain hashes its",
                choices=("text", "bytes"),
                default="text",
                advanced=True,
            ),
            TERMINATING_HASH,
            crash.ROUND,
            *self.bet_fields,
            inputs.ROUNDS,
        )

    def check(self, values: Values, walker: Walker) -> Report:
        report, salt = super().check(values, walker), values["salt"]
        if salt not in walker.trusted_salts:
            place = locate(values["hash"], Walker(), most=SPACING)
            owner = place and OPERATORS[place.chain.partition("-")[0]]
            schemes = [s for s in owner.schemes if isinstance(s, ChainGame)] if owner else []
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
        formula: Formula = (Ratio52 if values["formula"] == "ratio52" else Ratio32)(values["rtp"])
        if values["formula"] == "modulus":
            if values["modulus"] is None:
                raise Refusal.of(
                    "required",
                    "The modulus formula needs its modulus, such as 33 or 101.",
                    "modulus",
                )
            formula = Modulus(values["modulus"], bust=0 if values["claimed"] == ["0.00"] else 100)
        name = f"The {values['formula']} formula"
        return [
            Era(
                values["formula"],
                name,
                values["salt"],
                formula,
                EVIDENCE,
                as_bytes=values["link"] == "bytes",
            )
        ]


OPERATOR = Operator(
    "custom",
    "Another crash site",
    "Its fairness page should give the salt and the code. With the salt as the HMAC's key, it is ratio52. "
    "With the hash as the key, it is ratio32, or modulus if it tests for divisibility.",
    [Custom()],
)
