from games.systems.comparison import comparison
from games.systems.price import price
from tests.bench.figures import Figure, bare_walk, cpu, least
from tests.games.systems.sittings import MIXED, sitting

HARD = {"bankroll": 10**6, "goal": 10**6, "rounds": 10_000}
HARD_ONES = {
    "an odd multiplier": sitting(multiplier="1.9996", **HARD),
    "a custom system on a bet of four outcomes": sitting(
        MIXED, system="custom", on_win=-5, on_loss=5, **HARD
    ),
}


def hashing():
    return cpu(lambda: bare_walk("0" * 64, 1_000_000))


def figures():
    for system in ("martingale", "dalembert"):
        usual = sitting(system=system)
        assert price(usual).method == "exact"
        took, bare = least(3, lambda usual=usual: cpu(lambda: price(usual)), hashing)
        yield Figure(f"1,000 rounds of {system}, against a million hashes", took, bare, "s", 1)
    for name, hard in HARD_ONES.items():
        took, bare = least(
            2, lambda hard=hard: cpu(lambda: (price(hard), comparison(hard))), hashing
        )
        yield Figure(f"10,000 rounds of {name}, with the comparison", took, bare, "s", 6)
