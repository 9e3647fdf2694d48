"""A made-up year at Stake: honest originals, slots and sports, in several coins.

python -m tests.support.stake_year FOLDER COUNT writes daily files, and the seeds beside the folder.
"""

import hashlib
import json
import random
import sys
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from tests.support import stake

START = 1_767_225_600_000  # 1 January 2026
DAY = 86_400_000
DOLLARS = {"usdt": 1, "btc": 80_000, "eth": 2_500, "ltc": 100, "doge": 0.2}
ORIGINALS = ["dice", "dice", "limbo", "limbo", "plinko", "keno", "mines", "wheel", "diamonds"]
SLOTS = {
    "Sweet Orchard 1000": 0.035,
    "Gates of the Made-up Mountain: Super Scatter Edition": 0.035,
    "Wanted: Nobody": 0.04,
    "Le Pêcheur": 0.04,
    "Big Carp Splash": 0.033,
    "Sugar Walk": 0.035,
    "Book of Nothing": 0.05,
}
SLOT_PAYS, SLOT_WEIGHTS = [0, 0.4, 1.5, 5, 25, 200], [7_000, 1_700, 850, 350, 88, 12]
SLOT_RETURN = sum(map(float.__mul__, map(float, SLOT_PAYS), SLOT_WEIGHTS)) / sum(SLOT_WEIGHTS)


def seed_of(pair):
    return hashlib.sha256(f"made-up pair {pair}".encode()).hexdigest()


def seeds():
    return "\n".join(map(seed_of, range(12))) + "\n"


def bets(count, seed=1, games=(*ORIGINALS, *SLOTS)):
    """In order of time, with a pair of seeds for each twelfth of the year."""
    rng, nonces, number = random.Random(seed), [0] * 12, 0
    days = sorted(rng.sample(range(365), min(300, max(1, count // 60))))
    for index, day in enumerate(days):
        at, pair = START + day * DAY + rng.randrange(8, 19) * 3_600_000, day * 12 // 365
        currency = rng.choice(list(DOLLARS))
        for turn in range(count * (index + 1) // len(days) - number):
            if turn % 30 == 0:
                game = rng.choice(games)
                dollars = rng.choice([0.2, 0.5, 1, 1, 2, 5])
            at, number = at + rng.randrange(2_000, 30_000), number + 1
            if rng.random() < 0.002:
                told, times, edge = {"type": "sportsbook"}, 1.92 * (rng.random() < 0.5), 0.04
                told["gameName"] = "sportsbook"
            elif game in SLOTS:
                told, edge = {"type": "thirdparty", "gameName": game}, SLOTS[game]
                times = rng.choices(SLOT_PAYS, SLOT_WEIGHTS)[0] * (1 - edge) / SLOT_RETURN
                times = round(times, 2)
            else:
                told, times = _original(game, pair, nonces[pair])
                nonces[pair], edge = nonces[pair] + 1, 0.01
            amount = round(dollars / DOLLARS[currency], 8)
            yield told | {
                "id": f"made-up-{number}", "iid": f"house:{310_000_000_000 + number * 977}",
                "ip": "192.0.2.9", "userId": "someone", "createdAt": at, "active": False,
                "currency": currency, "amount": amount, "value": dollars,
                "payout": amount * times, "payoutMultiplier": times,
                "expectedAmount": round(amount * edge, 12),
            }  # fmt: skip


def _original(game, pair, nonce):
    seed, client = seed_of(pair), f"my-own-{pair}"
    state, times = stake.played(game, nonce, seed, client)
    return {
        "type": "casino", "gameName": game, "nonce": nonce, "clientSeed": client,
        "serverSeedHash": hashlib.sha256(seed.encode()).hexdigest(),
        f"state{game.capitalize()}": state,
    }, times  # fmt: skip


def write(folder, count, **options):
    folder.mkdir(parents=True, exist_ok=True)
    for day, of_day in groupby(bets(count, **options), lambda bet: bet["createdAt"] // DAY):
        name = f"bet-archive-{datetime.fromtimestamp(day * 86_400, UTC):%Y-%m-%d}.json"
        records = [{"id": bet["id"], "user_id": "someone", "data": bet} for bet in of_day]
        (folder / name).write_text(json.dumps(records))
    folder.with_name(f"{folder.name}-seeds.txt").write_text(seeds())


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]))
