"""One round as a house shows it: honestly, or with one cheat."""

import hashlib
import string
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tests.support.dialogs import games

HONEST, FALSE_RESULT, SHORT_PAYOUT, SWAPPED_SEED = KINDS = (
    "honest",
    "false result",
    "short payout",
    "swapped seed",
)
NAMES = {
    "stake": ("Stake", "stake.com", "Stake.com"),
    "fairhand": ("Fairhand",),
    "bcgame": ("BC.Game", "bc.game", "BC Originals"),
    "shuffle": ("Shuffle", "shuffle.com"),
    "duel": ("Duel", "duel.com"),
    "primedice": ("Primedice", "primedice.com"),
    "bustabit": ("Bustabit", "bustabit.com"),
}
# A real round's hash on each chain. Hashing it gives the rounds before.
CHAINS = {
    "stake": "cc537daff38b7e3c6ed9c1254f215e7db1eb4303397ee53d6ee2b88364c0cb30",
    "bustabit": "3ba12a9bc2deba608d678a2a449ca7874c4df22588eb593e5150b6f3caf9f81d",
}


@dataclass(frozen=True)
class Table:
    operator: str
    game: str
    bet: Callable
    has_pay_rule: bool = False  # one with evidence, without which no payout passes or fails
    has_known_commitment: bool = True

    def can_show(self, kind):
        return {SHORT_PAYOUT: self.has_pay_rule, SWAPPED_SEED: self.has_known_commitment}.get(
            kind, True
        )


TABLES = [
    *[Table("stake", "Dice", games.stream_dice, True)] * 3,
    *[Table("stake", "Limbo", games.stake_limbo, True)] * 2,
    Table("stake", "Mines", games.stream_mines, True),
    Table("stake", "Keno", games.stake_keno, True),
    Table("stake", "Plinko", games.stake_plinko, True),
    Table("stake", "Wheel", games.stake_wheel, True),
    Table("stake", "Roulette", games.stream_roulette),
    Table("stake", "Crash", games.stake_crash, True, has_known_commitment=False),
    Table("fairhand", "Dice", games.house_dice, True),
    Table("fairhand", "Limbo", games.house_limbo, True),
    Table("bcgame", "Classic Dice", games.bcgame_dice),
    Table("bcgame", "Limbo", games.bcgame_limbo),
    Table("shuffle", "Dice", games.stream_dice),
    Table("shuffle", "Mines", games.stream_mines),
    Table("duel", "Dice", games.duel_dice),
    Table("primedice", "Dice", games.primedice, has_known_commitment=False),
    Table("bustabit", "Crash", games.bustabit, has_known_commitment=False),
]


@dataclass
class Round:
    table: Table
    name: str  # of the operator, as the paste has it
    bet: dict  # role -> text: the choices, the result and the money
    proof: dict  # the same for the seeds


def new_hex(random):
    return random.randbytes(32).hex()


def new_client_seed(random):
    letters = "".join(
        random.choices(string.ascii_letters + string.digits, k=random.choice([10, 16]))
    )
    own = random.choice(["big win 2024", "_abc", "lucky-7", "my seed", "777", "Tom.1985", "go!go"])
    made = uuid.UUID(bytes=random.randbytes(16), version=4)
    return random.choice([letters, letters, letters, random.randbytes(8).hex(), str(made), own])


def decimal(amount, places):
    return f"{Decimal(amount.numerator) / amount.denominator:.{places}f}"


def new_round(random, kind, is_plain):
    """A plain round has a result that tells, and money only where that can be checked."""
    table = random.choice([each for each in TABLES if each.can_show(kind)])
    bet = table.bet(random)

    def play():
        while True:
            pair, proof = _new_pair(random, table)
            drawn = bet.draw(*pair)
            is_paid = kind != SHORT_PAYOUT or bet.pay(drawn)
            if is_paid and (bet.is_telling(drawn) or not is_plain):
                return drawn, proof

    drawn, proof = play()
    if kind == FALSE_RESULT:
        true = drawn
        while bet.show(drawn) == bet.show(true) or _is_a_rounding(drawn, true, bet):
            drawn = bet.draw(*_new_pair(random, table)[0])
    if kind == SWAPPED_SEED:  # the result follows from the seed, which is not the one promised
        proof["commitment"] = _new_pair(random, table)[1]["commitment"]
    has_money = table.has_pay_rule or (bet.pay and not is_plain and random.random() < 0.5)
    shown = bet.terms if has_money else {k: v for k, v in bet.terms.items() if k == "mines"}
    shown = shown | {"result": bet.show(drawn)}
    if has_money:
        shown |= _money(random, table, Fraction(bet.pay(drawn)), kind == SHORT_PAYOUT)
    return Round(table, random.choice(NAMES[table.operator]), shown, proof)


def _is_a_rounding(one, other, bet):
    return isinstance(one, int) and "." in bet.show(one) and abs(one - other) == 1 and one > 40


def _new_pair(random, table):
    if table.game == "Crash":
        link = CHAINS[table.operator]
        for _ in range(random.randrange(3_000)):
            link = games.sha256(link)
        return (link,), {"hash": link}
    seed, client, nonce = new_hex(random), new_client_seed(random), int(10 ** random.uniform(0, 4))
    committed = bytes.fromhex(seed) if table.operator == "duel" else seed.encode()
    proof = {"server_seed": seed, "commitment": hashlib.sha256(committed).hexdigest()}
    return (seed, client, nonce), proof | {"client_seed": client, "nonce": str(nonce)}


def _money(random, table, multiplier, is_short):
    is_chips = table.operator == "fairhand"
    stakes = ["0.10", "1", "2.50", "25"] if is_chips else ["0.00012", "0.005", "0.2", "1", "25"]
    stake = Fraction(random.choice(stakes))
    paid = multiplier
    if is_short:
        paid = Fraction(int(multiplier * random.choice([0, 50, 80, 90, 95])), 100)
        multiplier = random.choice([multiplier, paid])
    return {
        "stake": decimal(stake, 2 if is_chips else 8),
        "multiplier": decimal(multiplier, 2 if (100 * multiplier).denominator == 1 else 4) + "×",
        "payout": decimal(stake * paid, 6 if is_chips else 8),
    }
