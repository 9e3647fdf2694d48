"""Seeds that are written once, above a table or in the first row of their pair."""

from games.fair.messages import phrase
from verifier.intake.cells import Cells

SEEDS = ("server_seed", "commitment", "client_seed")
_SHARED = (*SEEDS, "operator", "game")  # as merged cells leave them empty
_GUESS = phrase("Its seeds were taken from above, and it may have had others.")


class SeedsAbove:
    def __init__(self, above_header: Cells) -> None:
        self.last, self.nonces = above_header, range(0)

    def fill(self, row: Cells) -> tuple[Cells, str]:
        """Also says if it guessed. A nonce that comes again ends the pair."""
        nonce = int(text) if (text := row.get("nonce", "")[:20]).isdecimal() else None
        if not row.keys().isdisjoint(SEEDS):
            self.last = {name: row[name] for name in _SHARED if name in row}
            self.nonces = range(0) if nonce is None else range(nonce, nonce + 1)
            return row, ""
        if nonce is not None and nonce in self.nonces:
            self.last = {}
        if nonce is None or "claimed" not in row or "client_seed" not in self.last:
            return row, ""
        ends = (nonce, *self.nonces[:1], *self.nonces[-1:])
        self.nonces = range(min(ends), max(ends) + 1)
        return self.last | row, _GUESS
