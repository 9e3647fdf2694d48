"""What the labels of fairness dialogs, JSON keys and query parameters stand for."""

import re

from games.fair.messages import phrase
from verifier.engine.inputs import squashed
from verifier.intake import names
from verifier.intake.paste.found import Label

# Roles that are not inputs.
ASIDE = "(aside)"  # known so that its value is not mistaken for another
SEED = "(seed)"  # a server seed, or beside a crash hash the salt
PLAYER = "(player)"  # the seed that follows is that bettor's
MULTIPLIER = "(multiplier)"  # the result at crash, the pay elsewhere

# Every operator's inputs, by name.
FIELDS = {field.name: field for field in names.FIELDS}

_SPELLINGS = {
    "server_seed": "server seed, unhashed server seed, server seed unhashed, revealed seed, "
    "revealed server seed, server seed revealed, server seed plain, secret seed, server secret",
    "salt": "secret salt",
    "commitment": "public hash, server seed hash, server seed hashed, hashed server seed, server hash, "
    "seed hash, hashed seed, server seed sha256, sha256 server seed, server seed hash sha256, "
    "server seed sha256 hash, hash of server seed, terminating hash",
    "client_seed": "client seed, player seed, user seed, your seed, client",
    "client_seeds": "player seeds",
    "nonce": "nonce, bet nonce",
    "hash": "hash, game hash, games hash, round hash, crash hash",
    "previous_hash": "previous hash, previous game hash, previous round hash, prev hash",
    "claimed": "result, results, outcome, outcomes, roll, rolled, dice roll, game result, "
    "final result, crash point, crashed at, busted at, bust, shown, uitkomst, resultaat, crashpunt",
    "mines": "mines count, mine count, number of mines",
    "round": "round id, game id, game number",
    "operator": "operator, casino, site, house",
    "game": "game, game name",
    SEED: "seed",
    PLAYER: "player, player n1, player n2, player n3, player 1, player 2, player 3",
    MULTIPLIER: "multiplier",
    ASIDE: "total bets made with pair, total bets made with this pair, bets made with pair, "
    "total bets, bets made, bet id, id, bet, bet amount, amount, profit, win chance, roll over, "
    "roll under, date, time, placed by, combined sha512 hash, combined hash, hex, decimal, cursor",
}
_MEANINGS = {
    **{squashed(text): name for name, field in FIELDS.items() for text in (name, field.label)},
    **{squashed(text): name for name, texts in _SPELLINGS.items() for text in texts.split(",")},
    **{
        spelling.format(number): "client_seeds"
        for spelling in ("clientseed{}", "playerseed{}", "player{}seed", "playern{}seed")
        for number in "123"
    },
}
_PAIRS = {
    "active": "active",
    "current": "active",
    "previous": "previous",
    "prev": "previous",
    "old": "previous",
    "next": "next",
    "new": "next",
    "rotate": "next",
}
_QUALIFIED = re.compile(f"({'|'.join(_PAIRS)})(.+)")
_TITLES = {
    "server_seed": (phrase("Server seed"), phrase("server seed")),
    "commitment": (phrase("Commitment"), phrase("commitment")),
    "client_seed": (phrase("Client seed"), phrase("client seed")),
    "client_seeds": (phrase("Client seeds"), phrase("client seeds")),
    "nonce": (phrase("Nonce"), phrase("nonce")),
    "claimed": (phrase("Result shown"), phrase("result shown")),
    "hash": (phrase("Hash"), phrase("hash")),
    "previous_hash": (phrase("Previous hash"), phrase("previous hash")),
    "salt": (phrase("Salt"), phrase("salt")),
    "round": (phrase("Round"), phrase("round")),
    "era": (phrase("Era"), phrase("era")),
    "stake": (phrase("Stake"), phrase("stake")),
    "payout": (phrase("Payout"), phrase("payout")),
    "multiplier": (phrase("Multiplier"), phrase("multiplier")),
    "status": (phrase("Status"), phrase("status")),
    "moves": (phrase("Moves"), phrase("moves")),
    "target": (phrase("Target"), phrase("target")),
    "side": (phrase("Side"), phrase("side")),
    "risk": (phrase("Risk"), phrase("risk")),
    "rows": (phrase("Rows"), phrase("rows")),
    "segments": (phrase("Segments"), phrase("segments")),
    "difficulty": (phrase("Difficulty"), phrase("difficulty")),
}
OF_A_PAIR = ("server_seed", "commitment", "client_seed", "nonce", "hash", SEED)


def meaning(text: str) -> Label | None:
    """
    >>> meaning("serverSeedHash"), meaning("Next Server Seed (Hashed)")
    (Label(name='commitment', pair=''), Label(name='commitment', pair='next'))
    """
    key = squashed(text)
    if key in _MEANINGS:
        return Label(_MEANINGS[key])
    if (match := _QUALIFIED.fullmatch(key)) and (name := _MEANINGS.get(match[2])) in OF_A_PAIR:
        return Label(name, _PAIRS[match[1]])
    return None


def heading(text: str) -> str:
    """The pair that a heading such as "New seeds" introduces, if it is one."""
    match = _QUALIFIED.fullmatch(squashed(text))
    return _PAIRS[match[1]] if match and match[2] in ("seeds", "seedpair", "pair") else ""


def title(name: str) -> str:
    """Not a field's label, which differs from one operator to the next."""
    return _TITLES[name][0] if name in _TITLES else in_a_sentence(name).capitalize()


def in_a_sentence(name: str) -> str:
    """A rare input goes by its parameter's name in every language."""
    return _TITLES[name][1] if name in _TITLES else name.strip("()").replace("_", " ")
