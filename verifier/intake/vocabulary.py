"""What a caption means: a label in a paste, a column's heading, or a key in JSON."""

import re
from collections.abc import Sequence

from verifier.engine.inputs import squashed
from verifier.intake import terms
from verifier.intake.names import FIELDS

ASIDE = "(aside)"  # known to hold nothing that is checked
HARMLESS = (ASIDE, "at", "player")  # no check needs a column of these

# Beside these, every field answers to its name and to its labels.
_CAPTIONS = {
    "operator": "casino, site, website, house",
    "game": "game name, game type",
    "id": "bet id",
    "at": "created at, timestamp",
    "currency": "currency name",
    "player": "player n1, player n2, player n3, player 1, player 2, player 3",
    "server_seed": "unhashed server seed, server seed unhashed, revealed seed, "
    "revealed server seed, server seed revealed, server seed plain, secret seed, server secret",
    "salt": "secret salt",
    "commitment": "public hash, server seed hash, server seed hashed, hashed server seed, "
    "server hash, seed hash, hashed seed, server seed sha256, sha256 server seed, "
    "server seed hash sha256, server seed sha256 hash, hash of server seed, terminating hash",
    "client_seed": "player seed, user seed, your seed, client",
    "client_seeds": "player seeds, client seed 1, client seed 2, client seed 3, "
    "player seed 1, player seed 2, player seed 3, player 1 seed, player 2 seed, player 3 seed, "
    "player n1 seed, player n2 seed, player n3 seed",
    "nonce": "bet nonce",
    "hash": "哈希, хеш, ハッシュ, game hash, games hash, round hash, crash hash",
    "previous_hash": "previous game hash, previous round hash, prev hash",
    "claimed": "result, results, outcome, outcomes, roll, rolled, dice roll, game result, "
    "final result, crash point, crashed at, busted at, bust, shown, uitkomst, resultaat, crashpunt",
    "beacon": "drand signature, drand randomness, randomness, beacon signature",
    "beacon_round": "drand round, drand round id, drand round number",
    "condition": "bet type, direction, over/under, richting, bedingung, condición, condição, условие",
    "mines": "mines count, mine count, number of mines",
    "round": "runde, ronde, ronda, rodada, раунд, 期号, round id, game id, game number",
    "stake": "bet amount, amount, wager, wagered, valor apostado",
    "payout": "returned, retorno",
    ASIDE: "total bets made with pair, total bets made with this pair, bets made with pair, "
    "total bets, bets made, bet, profit, win chance, roll over, roll under, date, time, "
    "placed by, combined sha512 hash, combined hash, hex, decimal, cursor",
}
_MEANINGS = {
    **{squashed(field.label): field.name for field in FIELDS},
    **{squashed(text): name for name, texts in _CAPTIONS.items() for text in texts.split(",")},
    **{squashed(name): name for name in (*_CAPTIONS.keys() - {ASIDE}, *(f.name for f in FIELDS))},
}

_WHEN = (
    "date|time|timestamp|day|when|at|created|placed|played|datum|tijd|tijdstip|zeit|uhrzeit|heure"
)
_WHEN += "|fecha|hora|data|дата|время|tarih|saat|日時|日付|时间|日期"
_OF_TIME = re.compile(f"(bet)?({_WHEN})(and|en|und|et|y|e|и|on)?({_WHEN})?(utc|gmt)?")

# Where a caption has several terms, the first of these decides: "bet id" is no stake.
_BY_RANK = (
    *(ASIDE, "nonce", "round", "id", "cashed_at", "over", "under", "target", "claimed"),
    *(
        "multiplier",
        "payout",
        "got",
        "picks",
        "opened",
        "mines",
        "rows",
        "segments",
        "risk",
        "difficulty",
    ),
    *("side", "stake", "operator"),
)
_GUESSES = {"bet": "stake", "my seed": "client_seed"}
_IN_SHEETS = {"server_seed", "commitment", "client_seed", "nonce", "claimed", "multiplier"}
_IN_SHEETS |= {"payout", "stake", "target", "mines", "rows", "risk", "game", "id"}


def composed(found: Sequence[str]) -> str:
    """What these terms mean together, in whatever order the language puts them.

    >>> composed(["seed", "server", "hash"]), composed(["stake", "id"])
    ('commitment', 'id')
    """
    has = set(found)
    is_hashed = bool(has & {"hash", "commitment"}) and not has & {"plain"}
    if has & {"sha512", "profit", ASIDE}:
        return ASIDE
    if "client" in has or {"player", "seed"} <= has:
        return ASIDE if is_hashed else "client_seed"
    if "nonce" in has:
        return "last_nonce" if "end" in has else "nonce"
    if "salt" in has:
        return "salt"
    if is_hashed:
        return "commitment" if has & {"server", "seed", "commitment"} else "hash"
    if "server" in has or "plain" in has or {"seed", "revealed"} <= has:
        return "server_seed"
    if "seed" in has:
        return "seed"
    if {"game", "id"} <= has:
        return "round"
    return next((name for name in (*_BY_RANK, "game", "player") if name in has), "")


def meaning(caption: str) -> str:
    """The name of a field or of another key above. Empty if the caption is not known.

    >>> meaning("serverSeedHash"), meaning("Dice roll:"), meaning("Lucky")
    ('commitment', 'claimed', '')
    """
    if name := exact_meaning(caption):
        return name
    found = terms.of_text(caption[:100])
    is_plain = all(found) and not {*found} & {*terms.PAIRS, *terms.GAMES, "got", "end"}
    kinds = {*found} - {terms.FILLER}
    # Two meanings make a third, as in "target multiplier", unless they describe a seed or an id.
    is_single = len(kinds) == 1 or bool(kinds & {"seed", "server", "id"})
    return name if is_plain and is_single and (name := composed(found)) in _IN_SHEETS else ""


def exact_meaning(caption: str) -> str:
    return _MEANINGS.get(squashed(caption), "")


def of_heading(heading: str) -> str:
    """A heading may have its unit behind it, in brackets."""
    found = terms.of_text(heading[:100])
    if "next" in found and composed(found) == "commitment":
        return "next_commitment"
    if terms.of_text(heading[:100].partition("(")[0]) == ["profit"]:
        return "profit"
    if heading.strip().lower() == "game #":
        return "round"
    return meaning(heading) or meaning(heading.partition("(")[0])


def guess_at(heading: str) -> str:
    """Only the column's values can tell: "Bet" may be its number, and "Winnings" the payout."""
    words = heading[:100].partition("(")[0].strip()
    return _GUESSES.get(words.lower(), "profit" if terms.of_text(words) == ["got"] else "")


def is_of_time(heading: str) -> bool:
    """
    >>> is_of_time("Date (UTC)"), is_of_time("bet.createdAt"), is_of_time("Times played")
    (True, True, False)
    """
    return bool(_OF_TIME.fullmatch(squashed(heading[:100].partition("(")[0])))


def field_of(heading: str) -> str:
    """What is read from a column with this heading. A row is one round, so it lists no `rounds`."""
    name = of_heading(heading)
    return "" if name in (*HARMLESS, "rounds") else name
