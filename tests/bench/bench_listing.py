import hmac
import sys
from hashlib import sha256

from tests.bench.figures import Figure, cpu, least, run_measured

ROUNDS = 1_000_000
SEED, SALT = "5f" * 32, "0" * 19 + "7" * 45
PAIR = ["--server-seed", SEED, "--client-seed", "fairhand", "--nonce", "0"]
# Its rows go nowhere, so that the disk has no part in the figure.
QUIETLY = ["sh", "-c", 'exec "$@" >/dev/null 2>&1', "sh", sys.executable, "manage.py", "verify"]


def bare_pair():
    key = SEED.encode()
    for nonce in range(ROUNDS):
        hmac.digest(key, f"fairhand:{nonce}:0".encode(), "sha256")


def bare_chain():
    link, salt = SEED, SALT.encode()
    for _ in range(ROUNDS):
        hmac.digest(link.encode(), salt, "sha256")
        link = sha256(link.encode()).hexdigest()


LISTINGS = {
    "fairhand dice": (PAIR, bare_pair),
    "fairhand limbo": (PAIR, bare_pair),
    "fairhand crash": (["--hash", SEED, "--salt", SALT], bare_chain),
    "stake dice": (PAIR, bare_pair),
    "stake limbo": (PAIR, bare_pair),
    "stake crash": (["--round", "5000000"], bare_chain),
}


def listed(game, rounds):
    """CPU seconds and peak MB."""
    flags = [*game.split(), *LISTINGS[game][0], "--csv", "--rounds", str(rounds)]
    return run_measured([*QUIETLY, *flags])[1:]


def figures():
    for game, (_, bare) in LISTINGS.items():
        times = least(3, lambda game=game: listed(game, ROUNDS)[0], lambda bare=bare: cpu(bare))
        yield Figure(f"listing {ROUNDS:,} rounds of {game}, against their hashing", *times, "s", 3)
    memory = (listed("stake dice", rounds)[1] for rounds in (ROUNDS, ROUNDS // 10))
    yield Figure(f"its peak memory, against {ROUNDS // 10:,}", *memory, "MB", 1.2)
