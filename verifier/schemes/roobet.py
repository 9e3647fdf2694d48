"""Roobet's crash. Its anchors were traced by players: github.com/has-c/roobet-crash-analysis,
baconomist/roobet-crash-bot-v2 and jpablocardona/roobet-crash.
"""

from games.fair.messages import Message, phrase
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, Era
from verifier.chains.formulas import Modulus
from verifier.engine.scheme import Operator

OF_2020 = Chain(
    "roobet-2020",
    (1_922_627, "948c8867a6582fdf55ef05b09030cb1afccf7d90f1d6844382577e2fc34e3419"),
    anchor="77b271fe12fca03c618f63dfb79d4105726ba9d4a25bb3f1964e435ccf9cb209",
    anchor_is_operators=False,
)
OF_2022 = Chain(
    "roobet-2022",
    (85_697, "0002b3c14352f52ed58a3e2364e061325e5297ce521ce5e1495947fe73eaa67e"),
    anchor="8268068224d61ef1c0392f735a3ef29c38ef404ef26272c08457ca277d6c00a6",
    anchor_is_operators=False,
)
OF_2023 = Chain(
    "roobet-2023",
    (509_194, "023114701a161dd07beca6de2f43913648e706af628cfc3f457fb4e6fd5ea2bc"),
    anchor="76a11ece9e181cb5f0a71e71c45ca0e431b904306b9cb161fd43025a5d3ebb8d",
    anchor_is_operators=False,
)
SALT_OF_2020 = "0000000000000000000fa3b65e43e4240d71762a5bf397d5304b2596d116859c"
UNTESTED = Message(
    "rated", "Weak: players report this salt, and we hold no real round to test it on."
)

# The modulus changed from 33 to 25 somewhere between rounds 419,580 and 876,130.
ERAS = (
    Era(
        "2023",
        phrase("Roobet, 2023 chain"),
        "0xd2867566759e9158bda9bf93b343bbd9aa02ce1e0c5bc2b37a2d70d391b04f14",
        Modulus(25),
        UNTESTED,
        OF_2023,
        strength="weak",
    ),
    Era(
        "2022",
        phrase("Roobet, 2022 chain"),
        "0x9b7d58e36dd542604d84c0d253f0cdd993ba193a974c32d9d50e27628a17392f",
        Modulus(25),
        UNTESTED,
        OF_2022,
        strength="weak",
    ),
    Era(
        "2020-m25",
        phrase("Roobet, 2020 chain, modulus 25"),
        SALT_OF_2020,
        Modulus(25),
        phrase(
            "Good: found to match 1,807 of 1,862 recorded rounds, with the rest shown 0.01 low, a rounding variant."
        ),
        OF_2020,
        range(419_581, 2**63),
    ),
    Era(
        "2020-m33",
        phrase("Roobet, 2020 chain, modulus 33"),
        SALT_OF_2020,
        Modulus(33),
        phrase("Strong for the result: found to match all 5,928 recorded rounds."),
        OF_2020,
        range(876_130),
    ),
)

OPERATOR = Operator(
    "roobet",
    "Roobet",
    phrase(
        "Open a finished round from the crash history. Copy its hash, and the round before's too."
    ),
    [
        ChainCrash(
            phrase(
                "Real rounds confirm the 2020 chain, and none the later two. Players traced the anchors."
            ),
            ERAS,
            strength="strong",
        )
    ],
    ("roobet.com",),
)
