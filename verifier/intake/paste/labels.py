"""What an input is called on the page."""

from games.fair.messages import phrase

_TITLES = {
    "operator": (phrase("Casino"), phrase("casino")),
    "game": (phrase("Game"), phrase("game")),
    "id": (phrase("Bet number"), phrase("bet number")),
    "currency": (phrase("Currency"), phrase("currency")),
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


def title(name: str) -> str:
    """Not a field's label, which differs from one operator to the next."""
    return _TITLES[name][0] if name in _TITLES else in_a_sentence(name).capitalize()


def in_a_sentence(name: str) -> str:
    """A rare input goes by its parameter's name in every language."""
    return _TITLES[name][1] if name in _TITLES else name.replace("_", " ")
