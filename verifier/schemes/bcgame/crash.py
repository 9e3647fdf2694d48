"""BC.Game's crash, under four salts. Constants: github.com/bcgame-project/verify."""

import math
from decimal import ROUND_HALF_UP, Context

from games.fair.messages import Message, phrase
from games.fair.stream import SPAN, leading
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, Era
from verifier.chains.formulas import Ratio52, first_digits
from verifier.engine.report import Step

_NINE_DIGITS = Context(prec=9, rounding=ROUND_HALF_UP)


def _fraction(digest: bytes) -> tuple[int, int]:
    shortened = _NINE_DIGITS.divide(h := leading(digest), SPAN)
    return (h, SPAN) if shortened == 1 else shortened.as_integer_ratio()


class NineDigits(Ratio52):
    """The fraction is first rounded to nine significant digits."""

    def point(self, digest: bytes) -> int:
        above, below = _fraction(digest)
        return max(100, 99 * below // (below - above))

    def in_floats(self, digest: bytes) -> int:
        above, below = _fraction(digest)
        return max(100, math.floor(99 / (1 - above / below)))

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        shortened = _NINE_DIGITS.divide(leading(digest), SPAN)
        return [
            first_digits(digest),
            (
                phrase("fraction"),
                phrase("h / 2^52 to nine significant digits = {fraction}", fraction=shortened),
            ),
            super().explain(digest)[-1],
        ]


class Unsalted(NineDigits):
    """The hash stands in for the digest. As on BC.Game's own page, a salt brings the HMAC back."""

    def digest(self, round_hash: str, salt: str) -> bytes:
        return super().digest(round_hash, salt) if salt else bytes.fromhex(round_hash)

    def step(self, round_hash: str, salt: str) -> Step:
        step = super().step(round_hash, salt)
        return step if salt else Step(step.title, [(phrase("hash"), round_hash), *step.rows[2:]])


# No terminating hash is known for these, so they run from where each salt came into use.
OF_2020 = Chain(
    "bcgame-2020",
    (5_098_240, "bdbdf909aadd399c54b9c4abff1f9ec52a1e0d27be4121294b593ebe8bc7e376"),
    2_561_902,
)
OF_2022 = Chain(
    "bcgame-2022",
    (5_929_890, "34f43fdc731c5d8ca4f847a0a85fc02ed3ad630bee5d15c606f430b44d0f828b"),
    5_282_960,
)
OF_2023 = Chain(
    "bcgame-2023",
    (9_292_552, "50fe7c9b26deb719b1b0db09f13f066c6b35a2ec5a87bdd5fb78635befa7866d"),
    OF_2022.latest[0] + 1,  # it began no earlier, and we do not know when
)

ERAS = (
    Era(
        "2023",
        phrase("BC.Game, 2023 salt"),
        "0000000000000000000301e2801a9a9598bfb114e574a91a887f2132f33047e6",
        NineDigits(),
        Message(
            "rated",
            "Fair: the salt is from BC.Game's own verifier, and it matches the one real round that we know of.",
        ),
        OF_2023,
        strength="fair",
    ),
    Era(
        "2026",
        phrase("BC.Game, 2026 salt"),
        "000000000000000000010283162e089cc99f643ee5043141412e839945afe2f9",
        NineDigits(),
        Message(
            "rated",
            "Weak: only a third party (github.com/Rudy1188/BCgameAnal) gives this salt, and it is unconfirmed.",
        ),
        OF_2023,  # it may have gone on under this salt
        range(9_614_372, 2**63),
        strength="weak",
    ),
    Era(
        "2022",
        phrase("BC.Game, 2022 salt"),
        "000000000000000000030587dd9ded1fcc5d603652da58deb670319bd2e09445",
        NineDigits(),
        phrase(
            "Strong for the result: found to match all 107,742 recorded rounds. No terminating hash is known."
        ),
        OF_2022,
    ),
    Era(
        "2020",
        phrase("BC.Game, 2020 salt"),
        "0000000000000000000e3a66df611d6935b30632f352e4934c21059696117f28",
        NineDigits(),
        phrase(
            "Strong for the result: found to match all 11,412 recorded rounds. No terminating hash is known."
        ),
        OF_2020,
    ),
    Era(
        "v1",
        phrase("BC.Game, unsalted, to round 2,561,902"),
        "",
        Unsalted(),
        Message(
            "rated",
            "Fair: it is in BC.Game's own verifier, but we hold no real round to test it on.",
        ),
        strength="fair",
        on_request=True,
    ),
)

CRASH = ChainCrash(
    phrase(
        "Real rounds confirm the 2020 and 2022 salts, one the 2023 salt, and none the others. No terminating hash is known."
    ),
    ERAS,
    strength="strong",
)
