"""The checks of an audit, in the report's order: what each one means, and the findings it owns."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from games.fair.messages import phrase


@dataclass(frozen=True)
class KindOfCheck:
    code: str
    name: str
    held: str
    lacking: str  # why it was not possible
    failed: str = ""  # statistics never fail
    failures: Collection[str] = ()  # the codes of findings
    doubts: Mapping[str, str] = field(default_factory=dict)  # by the code of a gap or a note
    statistics: Collection[str] = ()  # the names of tests
    unit: Literal["rounds", "pairs", "files"] = "rounds"
    is_of_one_round: bool = False  # so it holds as far as an audit got


ODD = phrase(
    "Results that no seed vouches for are further from the odds than chance explains. That is no "
    "proof: rounds that were left out can do the same."
)
RECOMPUTED = phrase(
    "Not tested apart: every result was recomputed (check 5). A house could then bend this only by "
    "picking seeds (check 10) or by leaving rounds out (check 4)."
)
FRESH = phrase("By the record, the player chose each client seed, and had not used it before.")
_TOO_FEW = phrase(
    "This test is for results that no seed vouches for, and needs 30 of one game with known odds. "
    "Recomputed results are covered by checks 5 and 10."
)
_KNOWN_SEED = phrase(
    "The house chose a client seed, or knew it from an earlier pair. It could then have picked a "
    "server seed to suit, which check 10 looks for."
)
_SIGNATURE = phrase("A signature could not be confirmed, or the house's keys do not agree.")

RECORD = KindOfCheck(
    "record",
    phrase("The record as a whole"),
    held=phrase("The export's own counts and closing balance agree with its rounds."),
    lacking=phrase("Only a whole Fairhand export states its own counts and closing balance."),
    failed=phrase("The record contradicts itself, a signed receipt or the witness log."),
    doubts=dict.fromkeys(
        ("unconfirmed_signature", "two_keys", "retired_key", "two_handovers"), _SIGNATURE
    ),
    unit="files",
)
ALL = (
    KindOfCheck(
        "commitments",
        phrase("Commitments"),
        held=phrase(
            "Each revealed seed hashes to its commitment, or each round lies on its chain."
        ),
        lacking=phrase(
            "No round that we could check has both a revealed seed and its commitment, or a place "
            "on a published chain."
        ),
        failed=phrase("A seed, hash or salt is not the one that the house had committed to."),
        failures=(
            *("commitment", "commitment_rewritten", "repeated_seed", "round"),
            *("link", "chain", "chain_overlap", "chain_changed", "salt", "beacon"),
        ),
        doubts={"unlinked": phrase("Some hashes do not link to those of the rounds beside them.")},
        is_of_one_round=True,
    ),
    KindOfCheck(
        "announced_seeds",
        phrase("Announced seeds"),
        held=phrase("Each new pair opened on the commitment that the pair before it announced."),
        lacking=phrase("The files do not show a commitment both as announced and as opened."),
        failed=phrase("A pair opened on another commitment than the one announced."),
        failures=("announced",),
        doubts={
            "announced": phrase(
                "A pair opened on another commitment than the one announced. A pair may be missing "
                "from the file."
            )
        },
        unit="pairs",
    ),
    KindOfCheck(
        "client_seeds",
        phrase("Client seeds"),
        held=phrase("Each server seed was played with just one client seed."),
        lacking=phrase("No two rounds that we could check share a server seed."),
        failed=phrase("A client seed was replaced, or one server seed served two pairs."),
        failures=("client_seed", "seed", "repeated_pair"),
        doubts={
            "client_seed_changed": phrase(
                "The client seed changed under one server seed. Unless the player did that, the "
                "house could choose results."
            ),
            "house_client_seed": _KNOWN_SEED,
            "reused_client_seed": _KNOWN_SEED,
        },
        unit="pairs",
    ),
    KindOfCheck(
        "nonces",
        phrase("Nonces"),
        held=phrase("Within each pair, every round has a nonce of its own."),
        lacking=phrase("No two rounds here have nonces on the same pair of seeds."),
        failed=phrase("A nonce was used twice, or out of turn."),
        failures=("nonce",),
        doubts={
            "nonce": phrase("Nonces are missing from a file that should have them all."),
            "retold": phrase("Two files tell the bet on one nonce differently."),
            "missing_wins": phrase(
                "The missing nonces would have won more often than chance explains."
            ),
        },
    ),
    KindOfCheck(
        "results",
        phrase("Results"),
        held=phrase("Each result that was shown is the one that its seeds or its hash give."),
        lacking=phrase(
            "No round has a result, a revealed seed or hash, and a recipe that we know."
        ),
        failed=phrase("A result does not follow from what the house had committed to."),
        failures=("outcome", "crash_point", "moves"),
        is_of_one_round=True,
    ),
    KindOfCheck(
        "payouts",
        phrase("Payouts"),
        held=phrase("Each payout is what the game's rules pay for its result."),
        lacking=phrase(
            "No round has all that this needs: a result, the bet, what it paid, and a pay rule that "
            "we have evidence for."
        ),
        failed=phrase("A round was not settled as the game's rules say."),
        failures=("payout", "multiplier", "status", "cashed_at", "running", "terms"),
        is_of_one_round=True,
    ),
    KindOfCheck(
        "return",
        phrase("Return"),
        held=phrase("Where no seed vouches for the results, the number of wins is within chance."),
        lacking=_TOO_FEW,
        statistics=("wins", "top_prizes", "instant_busts"),
    ),
    KindOfCheck(
        "distribution",
        phrase("Distribution"),
        held=phrase("Where no seed vouches for the results, their spread is within chance."),
        lacking=_TOO_FEW,
        statistics=("spread", "reach"),
    ),
    KindOfCheck(
        "independence",
        phrase("Independence"),
        held=phrase("Where no seed vouches for the results, their streaks are within chance."),
        lacking=_TOO_FEW,
        statistics=("streaks", "longest_run"),
    ),
    KindOfCheck(
        "seed_choice",
        phrase("Picked seeds"),
        held=phrase("The first rounds of each pair did no worse than chance explains."),
        lacking=phrase(
            "Too few rounds from the start of a seed pair have known odds: even losing them all "
            "would be within chance."
        ),
        doubts={
            "picked_seeds": phrase(
                "The first rounds of the pairs did worse than chance explains. That is no proof."
            )
        },
    ),
    RECORD,
)


def failed_by(code: str) -> KindOfCheck:
    """Every failure counts against one check, so a mismatch never has a clean list."""
    return next((kind for kind in ALL if code in kind.failures), RECORD)
