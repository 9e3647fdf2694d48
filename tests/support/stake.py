"""Honest bets in the layout of Stake's archive, made without the verifier."""

import hashlib
import hmac

SEED, CLIENT = "ab12" * 16, "mine"
HASH = hashlib.sha256(SEED.encode()).hexdigest()
GEMS = ["green", "purple", "yellow", "red", "cyan", "pink", "blue"]
GAMES = ["dice", "limbo", "hilo", "mines", "keno", "plinko", "wheel", "roulette", "diamonds"]


# Stake's tables, as recorded by github.com/provably-fair-betting/verifierform-stake.
PLINKO_LOW_8 = [5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6]
WHEEL_LOW_10 = [1.5, 1.2, 1.2, 1.2, 0, 1.2, 1.2, 1.2, 1.2, 0]
KENO_CLASSIC_3 = [0, 1, 3.1, 10.4]
DIAMONDS = {"11111": 0, "1112": 0.1, "122": 2, "113": 3, "23": 4, "14": 5, "5": 50}


def played(game, nonce, seed=SEED, client=CLIENT):
    """A bet's state and multiplier, worked out in floats as the operator's own code does."""
    data = b"".join(
        hmac.digest(seed.encode(), f"{client}:{nonce}:{b}".encode(), "sha256") for b in (0, 1)
    )
    u = [int.from_bytes(data[at : at + 4]) / 2**32 for at in range(0, 64, 4)]

    def take(size, count):
        left = list(range(size))
        return [left.pop(int(each * len(left))) for each in u[:count]]

    match game:
        case "dice":
            roll = int(u[0] * 10_001) * 0.01
            return {"result": roll, "target": 50.5, "condition": "above"}, 2 * (roll > 50.5)
        case "limbo":
            result = 2**24 / (int(u[0] * 2**24) + 1) * 0.99
            return {"result": result, "multiplierTarget": 2}, 2 * (result >= 2)
        case "hilo":  # from a two, skip, and then call higher or equal
            cards = [int(x * 52) for x in u[:2]]
            first, second = ((card // 4 + 1) % 13 + 1 for card in cards)
            rounds = [
                {"card": cards[0], "guess": "skip"},
                {"card": cards[1], "guess": "higherEqual"},
            ]
            return {"startCard": 0, "rounds": rounds}, 0.99 * 13 / (14 - first) * (second >= first)
        case "mines":
            state = {"_mines": take(25, 3), "minesCount": 3, "rounds": [{"field": 4}, {"field": 9}]}
            return state, 0.99 * 25 / 22 * 24 / 21 * (not {4, 9} & set(state["_mines"]))
        case "keno":
            state = {"drawnNumbers": take(40, 10), "selectedNumbers": [0, 7, 39], "risk": "classic"}
            return state, KENO_CLASSIC_3[len({0, 7, 39} & set(state["drawnNumbers"]))]
        case "plinko":
            path = ["LR"[x >= 0.5] for x in u[:8]]
            return {"path": path, "rows": 8, "risk": "low"}, PLINKO_LOW_8[path.count("R")]
        case "wheel":
            state = {"result": int(u[0] * 10), "segments": 10, "risk": "low"}
            return state, WHEEL_LOW_10[state["result"]]
        case "roulette":
            pocket = int(u[0] * 37)
            chips = {
                "numbers": [{"value": "number0", "amount": 0.025}],
                "ranges": [{"value": "range1936", "amount": 0.075}],
            }
            return {"result": pocket, **chips}, 9 * (pocket == 0) + 1.5 * (pocket >= 19)
    hand = [GEMS[int(x * 7)] for x in u[:5]]
    return {"hand": hand}, DIAMONDS["".join(sorted(str(hand.count(gem)) for gem in set(hand)))]


def bet(game="dice", nonce=1, drawn_at=None, **changes):
    state, multiplier = played(game, nonce if drawn_at is None else drawn_at)
    return {
        "id": f"{game}-{nonce}", "type": "casino", "gameName": game, "nonce": nonce,
        "clientSeed": CLIENT, "serverSeedHash": HASH, "currency": "btc",
        "amount": 0.1, "payout": 0.1 * multiplier, "payoutMultiplier": multiplier,
        "ip": "192.0.2.9", "userId": "someone", f"state{game.capitalize()}": state,
    } | changes  # fmt: skip
