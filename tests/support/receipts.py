"""Receipts written by hand: an honest house's, and for each cheat the fewest notes that prove it."""

import hashlib
from typing import NamedTuple

from games.fair.notes import Signer
from games.fair.receipts import Receipt
from tests.support.known import COMMITMENT, SEED

SIGNER = Signer("example", bytes(32))
KEY = str(SIGNER.key)
NEXT, OTHER = "68e4d75d23e31bd23f43266f769567b2588d9f3d3010fa7cacae7efd6f5ce0ad", "f" * 64


def note(serial, record, balance="1000.00", signer=SIGNER, **more):
    told = {"account": "a", "epoch": "e", "at": "2026-01-01T12:00:00Z", "next_commitment": NEXT}
    return signer.sign(Receipt(serial=serial, record=record, balance=balance, **told | more).text)


def as_text(notes, key=KEY):
    return f"{key}\n{''.join(notes)}"


def terms(edge):
    return {"rules": 1, "edge": edge, "max_profit": "1000000.00"}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


# The results are the known answers of files.md and fairness.md in docs/reference.
GRANT = {"type": "grant", "amount": "1000.00", "at": "2026-01-01T12:00:00Z"}
PAIR = {"type": "pair", "commitment": COMMITMENT, "next_commitment": NEXT, "rounds": 0}
PAIR |= {"client_seed": "fairhand", "client_seed_source": "player", "server_seed": None}
REVEALED = PAIR | {"server_seed": SEED, "rounds": 1}
NEXT_PAIR = PAIR | {"commitment": NEXT, "next_commitment": "e" * 64, "client_seed": "second"}
BET = {"type": "round", "id": "r0", "commitment": COMMITMENT, "nonce": 0, "game": "flip"}
BET |= {"params": {}, "moves": [], "outcomes": [], "multiplier": "1.00", "terms": terms("2.00")}
BET |= {"stake": "1.00", "status": "open", "payout": None}
MOVED = BET | {"moves": ["tails"], "outcomes": ["tails"], "multiplier": "1.96"}
WON = MOVED | {"moves": ["tails", "cashout"], "status": "won", "payout": "1.96"}
LOST = {"status": "lost", "multiplier": "0.00", "payout": "0.00"}

PLACED = {"type": "crash_bet", "id": "c0", "table": "chain", "round": 3, "target": "2.00"}
PLACED |= {"seed": None, "cashed_at": None, "terms": terms("1.00"), "stake": "1.00"}
PLACED |= {"status": "open", "payout": None, "crash_point": None, "proof": None}
CHAIN = {
    "hash": "6bb3ffa92d37a1c326e0e13b3082a13ce3afb612b55283ef429c9c75fa85d3fb",
    "salt": "1497024640332b0612d4050771d7b14eb6c004cc3b8367dc3f2bb31efe9934ad",
    "terminating_hash": "918c4bb594c941a261a4a5dfcb0859812de73b65dcb5dd8b195170f81f219174",
    "first_round": 1,
    "last_round": 100,
}
CROWD = {
    "server_seed": "5c1dc12fb5a1ae519fb8883accda6559caa538a09fc9370d3a6b86a7975b54a3",
    "commitment": "41c2c6c783b506ebc8e7eb772113e871f0b94035e4d03367ff0b03e562d3876b",
    "client_seeds": ["26af8090013c3273c02c", "1" * 20, "a" * 20],
}
CASHED = PLACED | {"status": "won", "cashed_at": "2.00", "payout": "2.00"}
CRASHED = CASHED | {"crash_point": "2.14", "proof": CHAIN}
IN_CROWD = PLACED | {"id": "c1", "table": "crowd", "seed": "1" * 20, "terms": terms("3.00")}
IN_CROWD |= {"status": "lost", "payout": "0.00", "crash_point": "1.35", "proof": CROWD}

HONEST = [
    note(1, GRANT, next_commitment=COMMITMENT),
    note(2, PAIR),
    note(3, BET, "999.00"),
    note(4, MOVED, "999.00"),
    note(5, WON, "1000.96"),
    note(6, PLACED | {"id": "cw"}, "999.96"),
    note(7, PLACED | {"id": "cw", "status": "withdrawn", "payout": "1.00"}, "1000.96"),
    note(8, PLACED, "999.96"),
    note(9, CASHED, "1001.96"),
    note(10, CRASHED, "1001.96"),
    note(11, REVEALED, "1001.96"),
    note(12, NEXT_PAIR, "1001.96", next_commitment="e" * 64),
]


class Cheat(NamedTuple):
    code: str
    notes: list[str]


def later(record, serial=20):
    return note(serial, record, statement=True)


def on_chain(first_round, **proof):
    """The same link, as another round."""
    proof = CHAIN | {"first_round": first_round} | proof
    return later(CRASHED | {"id": "c2", "round": first_round + 2, "proof": proof})


# fmt: off
CHEATS = {
    "one serial twice": Cheat("serial", [note(1, GRANT), note(1, GRANT | {"amount": "5.00"})]),
    "a seed off its commitment": Cheat("commitment", [note(11, REVEALED | {"server_seed": OTHER})]),
    "an outcome changed": Cheat("outcome", [note(4, MOVED | LOST | {"outcomes": ["heads"]}), note(11, REVEALED)]),
    "an open round's outcome changed": Cheat("outcome", [note(4, MOVED | {"moves": ["heads"], "outcomes": ["heads"]}), note(11, REVEALED)]),
    "paid short": Cheat("payout", [note(5, WON | {"payout": "1.95"}), note(11, REVEALED)]),
    "a crash point lowered": Cheat("crash_point", [note(10, CRASHED | {"crash_point": "2.13"})]),
    "a hash off its chain": Cheat("chain", [note(10, CRASHED | {"round": 4})]),
    "the client seed replaced": Cheat("client_seed", [note(2, PAIR), later(PAIR | {"client_seed": "x"})]),
    "the announcement rewritten": Cheat("announced", [note(2, PAIR), later(PAIR | {"next_commitment": OTHER})]),
    "the count of rounds fell": Cheat("dropped", [later(PAIR | {"rounds": 2}, 9), later(PAIR | {"rounds": 1})]),
    "the last round dropped": Cheat("dropped", [note(5, WON), later(PAIR, 5)]),
    "a stake rewritten": Cheat("rewritten", [note(3, BET), later(BET | {"stake": "2.00"})]),
    "the edge raised": Cheat("terms", [note(3, BET), later(BET | {"terms": terms("3.00")})]),
    "a move rewritten": Cheat("rewritten", [note(4, MOVED), later(MOVED | LOST | {"moves": ["heads"]})]),
    "a settled round opened again": Cheat("rewritten", [note(5, WON), later(MOVED)]),
    "the commitment rewritten": Cheat("commitment_rewritten", [note(3, BET), later(BET | {"commitment": OTHER})]),
    "a target rewritten": Cheat("rewritten", [note(8, PLACED), later(PLACED | {"target": "3.00"})]),
    "a cash-out rewritten": Cheat("rewritten", [note(9, CASHED), later(CASHED | {"cashed_at": "1.50", "payout": "1.50"})]),
    "a nonce used twice": Cheat("nonce", [note(3, BET), note(9, BET | {"id": "r1"})]),
    "a nonce skipped": Cheat("nonce", [note(3, BET), note(4, BET | {"id": "r1", "nonce": 2}, "999.00")]),
    "another seed opened": Cheat("announced", [note(1, GRANT), note(2, PAIR)]),
    "a balance that does not follow": Cheat("balance", [note(4, MOVED, "999.00"), note(5, WON, "1000.95")]),
    "one chain with two first rounds": Cheat("chain", [note(10, CRASHED), on_chain(11)]),
    "two chains over one round": Cheat("chain_overlap", [note(10, CRASHED), later(CRASHED | {"id": "c2", "round": 2, "proof": CHAIN | {"first_round": 2, "terminating_hash": sha256(CHAIN["hash"])}})]),
    "one crowd seed in two rounds": Cheat("repeated_seed", [note(10, IN_CROWD), later(IN_CROWD | {"id": "c2", "round": 4})]),
}
# fmt: on
