"""Each operator's result and pay, from its published recipe and `hashlib` alone."""

import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

# Stake's tables, as recorded by github.com/provably-fair-betting/verifierform-stake.
PLINKO = {
    ("Low", 8): "5.6 2.1 1.1 1 0.5 1 1.1 2.1 5.6",
    ("Medium", 12): "33 11 4 2 1.1 0.6 0.3 0.6 1.1 2 4 11 33",
    ("High", 16): "1000 130 26 9 4 2 0.2 0.2 0.2 0.2 0.2 2 4 9 26 130 1000",
}
WHEEL = {
    ("Medium", 10): "0 1.9 0 1.5 0 2 0 1.5 0 3",
    ("Medium", 20): "1.5 0 2 0 2 0 2 0 1.5 0 3 0 1.8 0 2 0 2 0 2 0",
    ("High", 10): "0 0 0 0 0 0 0 0 0 9.9",
}
KENO_CLASSIC = {3: "0 1 3.1 10.4", 4: "0 0.8 1.8 5 22.5", 5: "0 0.25 1.4 4.1 16.5 36"}
E = 2**52


@dataclass
class Bet:
    """What a player chose, and how a round follows from `(seed, client seed, nonce)`."""

    draw: Callable
    show: Callable  # the result as text
    pay: Callable | None = None  # its multiplier
    terms: dict = field(default_factory=dict)  # role -> text
    is_telling: Callable = lambda _: True  # false for a result that many seeds would give


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def mac(key, message, algorithm="sha256"):
    return hmac.new(key.encode(), message.encode(), algorithm).hexdigest()


def words(seed, client, nonce):
    text = mac(seed, f"{client}:{nonce}:0") + mac(seed, f"{client}:{nonce}:1")
    return [int(text[at : at + 8], 16) for at in range(0, 128, 8)]


def pick(n):
    return lambda *pair: words(*pair)[0] * n >> 32


def take(places, count):
    def draw(*pair):
        left = list(places)
        return sorted(left.pop(word * len(left) >> 32) for word in words(*pair)[:count])

    return draw


def hundredths(n):
    return f"{n // 100}.{n % 100:02}"


def listed(numbers):
    return ", ".join(map(str, numbers))


def _dice(random, draw, multiplier=lambda wins: Fraction(9900, wins), over_from=1):
    wins = random.choice([4950, 4950, 2475, 3300, 990, 6600, 7920, random.randrange(200, 9500)])
    if random.random() < 0.5:
        terms, won = {"under": hundredths(wins)}, range(wins)
    else:
        terms, won = {"over": hundredths(10_000 - wins)}, range(10_000 - wins + over_from, 10_001)
    return Bet(draw, hundredths, lambda roll: multiplier(wins) * (roll in won), terms)


def _target(random, draw, role="target"):
    target = random.choice([110, 150, 200, 200, 300, 500, 1000, random.randrange(101, 900)])
    return Bet(
        draw,
        lambda point: f"{hundredths(point)}×",
        lambda point: Fraction(target, 100) * (point >= target),
        {role: f"{hundredths(target)}×"},
        lambda point: point >= 110,
    )


def _by_table(draw, table, chances, terms):
    """A dialog shows such a round only by its multiplier."""
    pays = table.split()

    def is_telling(place):
        same = sum(chance for pay, chance in zip(pays, chances, strict=True) if pay == pays[place])
        return 10 * same <= sum(chances)

    return Bet(draw, lambda at: f"{pays[at]}×", lambda at: Fraction(pays[at]), terms, is_telling)


def stream_dice(random):
    return _dice(random, pick(10_001))


def stake_limbo(random):
    return _target(random, lambda *pair: max(100, 99 * 2**24 // ((words(*pair)[0] >> 8) + 1)))


def stream_mines(random):
    mines, opened = random.choice([3, 3, 5, 10]), random.sample(range(25), random.randint(1, 3))
    pay = Fraction(99 * comb(25, len(opened)), 100 * comb(25 - mines, len(opened)))
    terms = {"mines": str(mines), "opened": listed(opened)}
    return Bet(take(range(25), mines), listed, lambda at: pay * set(at).isdisjoint(opened), terms)


def stake_keno(random):
    picks = sorted(random.sample(range(1, 41), random.choice(list(KENO_CLASSIC))))
    pays, terms = KENO_CLASSIC[len(picks)].split(), {"risk": "Classic", "picks": listed(picks)}
    return Bet(
        take(range(1, 41), 10), listed, lambda at: Fraction(pays[len({*at} & {*picks})]), terms
    )


def stake_plinko(random):
    risk, rows = random.choice(list(PLINKO))
    return _by_table(
        lambda *pair: sum(word >> 31 for word in words(*pair)[:rows]),
        PLINKO[risk, rows],
        [comb(rows, rights) for rights in range(rows + 1)],
        {"risk": risk, "rows": str(rows)},
    )


def stake_wheel(random):
    risk, segments = random.choice(list(WHEEL))
    terms = {"risk": risk, "segments": str(segments)}
    return _by_table(pick(segments), WHEEL[risk, segments], [1] * segments, terms)


def stream_roulette(random):
    return Bet(pick(37), str)  # a dialog shows the chips only as a picture


def _house(seed, client, nonce):
    return int(mac(seed, f"{client}-{nonce}-0")[:13], 16)


def house_dice(random):
    def cut(wins):
        return Fraction(9900 * 10_000 // wins, 10_000)

    return _dice(random, lambda *pair: 10_000 * _house(*pair) // E, cut, over_from=0)


def house_limbo(random):
    return _target(random, lambda *pair: max(100, 99 * E // (E - _house(*pair))))


def bcgame_dice(random):
    def roll(seed, client, nonce):
        text = mac(seed, f"{client}:{nonce}")
        at = int(text[:15], 16) % 47
        return (int(text[at : at + 14], 16) >> 3) * 10_001 >> 53

    return _dice(random, roll)


def bcgame_limbo(random):
    def point(seed, client, nonce):
        return max(100, 99 * E // (E - int(mac(seed, f"{client}:{nonce}")[:13], 16)))

    return _target(random, point)


def duel_dice(random):
    def roll(seed, client, nonce):
        digest = hmac.digest(bytes.fromhex(seed), f"{client}:{nonce}".encode(), "sha256")
        drawn = (int.from_bytes(digest[at : at + 4]) for at in range(0, 32, 4))
        return next(word for word in drawn if word < 2**32 - 2**32 % 10_001) % 10_001

    return _dice(random, roll, lambda wins: Fraction(999 * 10_001, 1_000 * wins))


def primedice(random):
    def roll(seed, client, nonce):
        text = mac(seed, f"{client}-{nonce}", "sha512")
        runs = (int(text[at : at + 5], 16) for at in range(0, 125, 5))
        return next(run for run in runs if run < 1_000_000) % 10_000

    return _dice(random, roll)


def stake_crash(random):
    def point(link, *_):
        salt = "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"
        return max(100, 99 * 2**32 // (int(mac(link, salt)[:8], 16) + 1))

    return _target(random, point, "cashout")


def bustabit(random):
    def point(link, *_):
        salt = b"0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526"
        h = int(hmac.digest(salt, bytes.fromhex(link), "sha256").hex()[:13], 16)
        return max(100, 99 * E // (E - h))

    return _target(random, point, "cashout")
