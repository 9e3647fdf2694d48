"""Simulated players at a house with Stake's recipes, worked out without the verifier."""

import hashlib
import hmac
from math import comb
from random import Random

from tests.support.stake import KENO_CLASSIC_3, PLINKO_LOW_8
from verifier.audit.options import Options
from verifier.engine.evidence import Evidence
from verifier.house import auditing

GAMES = ("dice", "limbo", "plinko", "keno", "mines")


def taken(floats, size, count):
    left = list(range(size))
    return [left.pop(int(each * len(left))) for each in floats[:count]]


def play(game, level, seed, client, nonce):
    """The cells of one bet, and its multiplier. `level` is roughly its chance, in percent."""
    data = b"".join(
        hmac.digest(seed.encode(), f"{client}:{nonce}:{block}".encode(), "sha256")
        for block in range(1 + (game == "keno"))
    )
    u = [int.from_bytes(data[at : at + 4]) / 2**32 for at in range(0, len(data), 4)]
    match game:
        case "dice":
            roll = int(u[0] * 10_001)
            cells = {"claimed": f"{roll / 100:.2f}", "target": str(level), "condition": "below"}
            return cells, 99 / level * (roll < 100 * level)
        case "limbo":
            result, target = max(100, 99 * 2**24 // (int(u[0] * 2**24) + 1)), 9_900 // level + 1
            cells = {"claimed": f"{result / 100:.2f}", "target": f"{target / 100:.2f}"}
            return cells, target / 100 * (result >= target)
        case "plinko":
            place = sum(each >= 0.5 for each in u[:8])
            return {"claimed": str(place), "rows": "8", "risk": "low"}, PLINKO_LOW_8[place]
        case "keno":
            drawn = [each + 1 for each in taken(u, 40, 10)]
            cells = {"claimed": ",".join(map(str, drawn)), "picks": "1,8,40", "risk": "classic"}
            return cells, KENO_CLASSIC_3[len({1, 8, 40} & set(drawn))]
    mines, meant = taken(u, 25, 3), 1 + (100 - level) // 12
    opened = range(min(meant, min(mines) + 1))  # a lost bet hides how far it meant to go
    cells = {"claimed": ",".join(map(str, mines)), "opened": ",".join(map(str, opened))}
    pays = 0.99 * comb(25, meant) / comb(22, meant)
    return cells | {"mines": "3"}, pays * (min(mines) >= meant)


def row(game, level, seed, client, nonce, stake=1):
    cells, pays = play(game, level, seed, client, nonce)
    commitment = hashlib.sha256(seed.encode()).hexdigest()
    pair = {"server_seed": seed, "commitment": commitment, "client_seed": client}
    money = {"stake": str(stake), "payout": f"{stake * pays:.8f}"}
    return {"operator": "stake", "game": game, **pair, "nonce": str(nonce), **cells, **money}


def honest(number):
    """Each history has its own games, targets, staking, habit of rotating, holes and length."""
    rng, rows = Random(f"honest {number}"), []
    games, levels = rng.sample(GAMES, rng.choice((1, 1, 2, 5))), rng.sample((2, 10, 33, 50, 90), 2)
    doubles, chases, hides_bets = rng.random() < 0.4, rng.random() < 0.3, rng.random() < 0.1
    patience, left_out = rng.choice((1, 3, 8, 10**9)), rng.choice((0, 0, 0.05, 0.5))
    longest, secret = rng.choice((10, 50, 1_000)), rng.choice((0, 0, 0.2, 1))
    length, stop_loss = rng.choice((20, 60, 200, 600)), rng.choice((25, 10**9))
    seed, net, quits_ahead = None, 0, rng.random() < 0.15
    while len(rows) < length and net > -stop_loss:
        if seed is None:
            seed, nonce, losses, is_secret = rng.randbytes(32).hex(), 0, 0, rng.random() < secret
        nonce += 1
        stake, level = 2 ** min(losses, 10) if doubles else 1, levels[chases and losses > 1]
        bet = row(rng.choice(games), level, seed, "same", nonce, stake)
        net += float(bet["payout"]) - stake
        losses = 0 if float(bet["payout"]) > stake else losses + 1
        hidden = {"server_seed"} if is_secret else set()
        hidden |= {"target", "payout"} if hides_bets else set()
        if rng.random() >= left_out:
            rows.append({name: text for name, text in bet.items() if name not in hidden})
        if (not losses if quits_ahead else losses >= patience) or nonce >= longest:
            seed = None
    return rows


def picked(number, game="dice", level=50, *, aimed_at=20, played=20, pairs=10, among=100):
    """For each pair, the house keeps the seed that pays least over the bets that it expects."""
    rng, rows = Random(f"picked {number}"), []

    def paid(seed):
        return sum(play(game, level, seed, "same", n)[1] for n in range(1, aimed_at + 1))

    for _ in range(pairs):
        seed = min((rng.randbytes(32).hex() for _ in range(among)), key=paid)
        rows += [row(game, level, seed, "same", n) for n in range(1, played + 1)]
    return rows


def audit_of(rows):
    rounds = []
    for line, cells in enumerate(map(dict, rows), 1):
        rounds.append(Evidence.of(cells.pop("operator"), cells.pop("game"), cells))
        rounds[-1].origin.line = line
    return auditing.of_rounds(rounds, Options())


def doubts_in(rows):
    audit = audit_of(rows)
    assert audit.verdict != "mismatch", audit.findings
    odd = {"odd"} if audit.statistics and audit.statistics_summary.code == "odd" else set()
    return {each.code for each in audit.doubts} | odd
