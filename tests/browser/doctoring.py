"""Exports that are one field, one line or one cut away from an honest one."""

import copy
from collections import defaultdict
from decimal import Decimal

from msgspec import to_builtins

from games.crash.rules import CHAIN, chain_digest
from games.fair.amounts import hundredths_text
from games.fair.chain import walk
from games.fair.stream import below, draws
from games.history import export
from games.rounds import seeds
from tests.support.history import as_file, play_crash
from tests.support.play import play_at_random

REMOVED = object()
JSON_VALUES = [True, 7, 1.5, "7", [], ["7"], [7], {}, {"7": 7}]


def other_hash(text):
    return text[:-1] + ("1" if text[-1] == "0" else "0")


def cent_more(text):
    return str(Decimal(text) + Decimal("0.01"))


# Changes that stay well formed, and so reach the checks behind the reading.
CHANGES = {
    **dict.fromkeys(["server_seed", "commitment", "next_commitment", "seed"], other_hash),
    **dict.fromkeys(["hash", "salt", "terminating_hash"], other_hash),
    **dict.fromkeys(["stake", "multiplier", "payout", "amount", "balance", "edge"], cent_more),
    **dict.fromkeys(["target", "cashed_at", "crash_point", "max_profit"], cent_more),
    **dict.fromkeys(["nonce", "rounds", "round", "first_round", "last_round"], lambda n: n + 1),
    **dict.fromkeys(["records", "rules", "version"], lambda n: n + 1),
    **dict.fromkeys(["moves", "outcomes", "client_seeds"], lambda items: items[:-1]),
    "client_seed": lambda text: text + "e",
    "status": lambda status: "lost" if status == "won" else "won",
}
REWRITES = {
    "pair": [{"server_seed": "not the seed"}],
    "round": [{"status": "open"}, {"status": "void"}, {"moves": ["cashout"]}, {"stake": "1.001"}],
    "crash_bet": [{"cashed_at": "1.00"}, {"status": "open"}, {"status": "void"}],
}


def short_history(player, pit, slugs, random):
    """A round of each game over two pairs, and a low and a high target at each table."""
    for number, slug in enumerate(slugs):
        play_at_random(player, random, rounds=1, among=[slug])
        if number == 2:
            seeds.rotate(player=player, client_seed="second")
    for slug in ("chain", "crowd"):
        for target in (101, 10**6):
            play_crash(player, pit, slug, target)
    seeds.rotate(player=player, client_seed="last")
    return to_builtins(list(export.records(player.wallet.pk)))


def fields(record):
    for name, value in record.items():
        yield (name,), value
        if isinstance(value, dict):
            yield from (((name, inner), each) for inner, each in value.items())


def with_field(record, path, value):
    changed = copy.deepcopy(record)
    holder = changed[path[0]] if path[1:] else changed
    if value is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return changed


def replacements(record, random):
    """What can stand in the place of one record, each under a name for the kind of change."""
    yield "dropped", []
    yield "doubled", [record, record]
    yield "with an unknown field", [{**record, "later": [7]}]
    yield "after an unknown record", [{"type": "gift"}, record]
    for rewrite in REWRITES.get(record["type"], ()):
        yield str(rewrite), [record | rewrite]
    if record["type"] == "pair":
        yield "saved in another encoding", [record | {"client_seed": record["client_seed"] + "é"}]
    for path, value in fields(record):
        others = [each for each in JSON_VALUES if type(each) is not type(value)]
        values = {"removed": REMOVED, "null": None, "retyped": random.choice(others)}
        if path[-1] in CHANGES and value is not None:
            values["changed"] = CHANGES[path[-1]](value)
        if wrong := {str: "nonsense", int: -1, list: [7]}.get(type(value)):
            values["spoilt"] = wrong
        for change, new in values.items():
            yield f"{'.'.join(path)} {change}", [with_field(record, path, new)]


def doctored(records, random):
    """Every kind of change to every kind of record, on every line; damage on one of the kind."""
    places = defaultdict(list)
    for index, record in enumerate(records):
        kind = record.get("game") or record.get("table") or record["type"]
        for change, instead in replacements(record, random):
            places[kind, change].append((index, instead))
    lines = [as_file([record]) for record in records]
    for (kind, change), choices in places.items():
        damage = change.endswith(("removed", "retyped", "spoilt"))
        for index, instead in [random.choice(choices)] if damage else choices:
            file = [*lines[:index], as_file(instead), *lines[index + 1 :]]
            yield f"{kind}, line {index + 1}: {change}", b"".join(file)
    for index in range(1, len(lines)):
        swapped = [*lines[: index - 1], lines[index], lines[index - 1], *lines[index + 1 :]]
        yield f"lines {index} and {index + 1} swapped", b"".join(swapped)
        yield f"cut before line {index + 1}", b"".join(lines[:index])
        yield f"cut inside line {index + 1}", b"".join(lines[: index + 1])[:-20]
    # A lost bet that is true to a chain of its own, whose rounds the first chain covers too.
    first, last = (each for each in records if each.get("table") == "chain")
    anchor = walk("ab" * 32, last["round"] - first["round"] + 1)
    proof = last["proof"] | {
        "hash": "ab" * 32,
        "terminating_hash": anchor,
        "first_round": first["round"],
    }
    point = hundredths_text(CHAIN.point(chain_digest("ab" * 32, proof["salt"])))
    rival = last | {"proof": proof, "crash_point": point}
    yield "a second chain", as_file([rival if each is last else each for each in records])


ONLY_IN_AN_EXPORT = (
    "void under a secret seed",
    "no such dice bet",
    "no such pricing",
    "an endless chain",
    "past the last round",
    "another last round",
)


def whole(header, *body):
    """An export whose counts, nonces and balance agree with its records."""
    records, balance, pair = [header, {"type": "grant", "amount": "99999.00"}], Decimal(99_999), {}
    for record in map(copy.deepcopy, body):
        if record["type"] == "pair":
            pair = record = record | {"rounds": 0}
        else:
            balance += Decimal(record["payout"]) - Decimal(record["stake"])
        if record["type"] == "round":
            record.update(nonce=pair["rounds"], commitment=pair["commitment"])
            pair["rounds"] += 1
        record.pop("id", None)
        records.append(record)
    return [*records, {"type": "end", "records": len(records), "balance": str(balance)}]


def forgeries(records):
    """Exports in which every sum is right, each with its verdict and the codes of its failures."""

    def having(**wanted):
        return [each for each in records if wanted.items() <= each.items()]

    def void(wager, **changes):
        return wager | {"status": "void", "payout": wager["stake"], **changes}

    def roll(pair, nonce, off=0):
        rolled = below(draws(pair["server_seed"], pair["client_seed"], nonce)(0), 10_000)
        assert rolled > 0
        lost = {"status": "lost", "multiplier": "0.00", "payout": "0.00", "stake": "1.00"}
        params = {"side": "under", "target": "0.01"}
        return (
            having(game="dice")[0]
            | lost
            | {"params": params, "outcomes": [hundredths_text(rolled + off)]}
        )

    def ending(bet, last):
        return bet | {"proof": bet["proof"] | {"last_round": last}}

    pair = having(type="pair")[0] | {
        "server_seed": "ab" * 32,
        "commitment": walk("ab" * 32, 1),
        "client_seed": "plain",
    }
    secret, accented = pair | {"server_seed": None}, pair | {"client_seed": "é"}
    run = void(having(game="flip")[0], moves=[], outcomes=[], multiplier="1.00")
    early, late = having(table="chain")
    crowd, unproved = (
        having(table="crowd")[0],
        {"proof": None, "crash_point": None, "cashed_at": None},
    )
    no_bet = roll(pair, 0) | {"params": {"side": "under", "target": "99.99"}}
    no_pricing = having(game="hilo")[0] | {"params": {"pricing": "free"}}
    rolls = [roll(accented, 0, off=1), roll(accented, 1), roll(accented, 2)]
    for name, body, verdict, codes in [
        ("void, then another game", [pair, run, roll(pair, 1)], "incomplete", []),
        ("void, then the same game", [pair, run, run], "mismatch", ["void"]),
        ("void under a secret seed", [secret, run], "mismatch", ["void"]),
        ("nothing but a void bet", [void(early, **unproved)], "incomplete", []),
        ("void at a chain's end", [early, void(late, **unproved)], "incomplete", []),
        ("void in a chain", [void(early, **unproved), late], "mismatch", ["void"]),
        (
            "void, yet cashed out",
            [void(early, **unproved) | {"cashed_at": "1.01"}],
            "mismatch",
            ["cashed_at"],
        ),
        ("one crowd seed twice", [crowd, crowd | {"round": 99}], "mismatch", ["repeated_seed"]),
        ("at the last round", [ending(late, late["round"])], "verified", []),
        ("past the last round", [ending(late, late["round"] - 1)], "mismatch", ["chain"]),
        ("another last round", [early, ending(late, late["round"])], "mismatch", ["chain"]),
        ("an endless chain", [ending(late, 10**9)], "mismatch", ["chain"]),
        ("no such dice bet", [secret, no_bet], "mismatch", ["terms"]),
        ("no such pricing", [secret, no_pricing], "invalid", []),
        ("a changed client seed", [accented, roll(pair, 0), roll(pair, 1)], "incomplete", []),
        ("one wrong roll among right ones", [accented, *rolls], "mismatch", ["outcome"]),
    ]:
        yield name, whole(records[0], *body), verdict, set(codes)
