"""Made-up evidence to try the verifier on. It is of our own dice, so no other casino is accused."""

import hashlib
from collections.abc import Callable
from itertools import count

from games.fair.amounts import hundredths_text
from games.fair.notes import Signer
from games.fair.receipts import Receipt
from games.fair.stream import below, commit, draws

_CLIENT_SEED = "made-up-example"
_ROLLS, _TARGET = 10_000, 5_000
_BET = {"target": "50.00", "side": "under"}
_PAIRS, _BETS_A_PAIR = 10, 4


def _seed(*numbers: int) -> str:
    return hashlib.sha256(f"made up {numbers}".encode()).hexdigest()


def _roll(seed: str, nonce: int) -> int:
    return below(draws(seed, _CLIENT_SEED, nonce)(0), _ROLLS)


def _bet(seed: str, nonce: int) -> dict[str, str]:
    roll = _roll(seed, nonce)
    return {
        "server_seed": seed,
        "commitment": commit(seed),
        "client_seed": _CLIENT_SEED,
        "nonce": str(nonce),
        "claimed": hundredths_text(roll),
        **_BET,
        "stake": "10.00",
        "payout": "19.80" if roll < _TARGET else "0.00",
    }


_WON = _bet(next(seed for seed in map(_seed, count()) if _roll(seed, 0) < _TARGET), 0)
_SHORT = _WON | {"payout": "18.80"}


def _picked_seeds() -> tuple[str, str]:
    """The house knows the client seed, and tries server seeds until one loses every bet."""
    bets = []
    for pair in range(_PAIRS):
        tried = (_seed(pair, attempt) for attempt in count())
        seed = next(s for s in tried if all(_roll(s, n) >= _TARGET for n in range(_BETS_A_PAIR)))
        bets += [_bet(seed, nonce) for nonce in range(_BETS_A_PAIR)]
    rows = [("operator", "game", *_WON), *(("fairhand", "dice", *bet.values()) for bet in bets)]
    return "made-up-example.csv", "".join(",".join(row) + "\n" for row in rows)


def _signed_proof() -> tuple[str, str]:
    """A house signs a short payout, and then the seed. Anyone can derive its key from this file."""
    signer = Signer("made-up-house", bytes(32))
    following = commit(_seed(-1))
    played = {
        "type": "round",
        "id": "made-up",
        "commitment": _SHORT["commitment"],
        "nonce": 0,
        "game": "dice",
        "params": _BET,
        "moves": [],
        "outcomes": [_SHORT["claimed"]],
        "multiplier": "1.98",
        "terms": {"rules": 1, "edge": "1.00", "max_profit": "1000000.00"},
        "stake": _SHORT["stake"],
        "status": "won",
        "payout": _SHORT["payout"],
    }
    revealed = {
        "type": "pair",
        "commitment": _SHORT["commitment"],
        "next_commitment": following,
        "rounds": 1,
        "client_seed": _CLIENT_SEED,
        "client_seed_source": "player",
        "server_seed": _SHORT["server_seed"],
    }
    receipts = (
        Receipt(
            account="made-up",
            epoch="made-up",
            serial=serial,
            at="2026-01-01T12:00:00Z",
            balance="1008.80",
            next_commitment=following,
            record=record,
        )
        for serial, record in enumerate((played, revealed), start=3)
    )
    notes = "".join(signer.sign(receipt.text) for receipt in receipts)
    return "made-up-example.txt", f"{signer.key}\n{notes}"


ROUNDS = {"honest-bet": _WON, "short-payout": _SHORT}
# Each gives a file's name and text.
FILES: dict[str, Callable[[], tuple[str, str]]] = {
    "picked-seeds": _picked_seeds,
    "signed-proof": _signed_proof,
}
