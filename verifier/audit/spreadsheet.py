"""A spreadsheet of bets: the house's own CSV, or a person's notes from any operator we cover."""

import hashlib
import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import IO

from games.fair.refusal import Refusal, quoted
from verifier.audit import damage
from verifier.audit.damage import Cells
from verifier.audit.findings import Audit, Level, Link
from verifier.audit.house.rows import HouseRows
from verifier.audit.opening import CutShort
from verifier.audit.table import Row, Table, squashed
from verifier.engine import inputs
from verifier.engine.report import Report
from verifier.engine.scheme import Operator, Scheme
from verifier.schemes import OPERATORS, operator_named
from verifier.verify import verify

MOST_DIAGNOSED = 5  # a diagnosis tries many other readings of the row

_FIELDS = [
    field
    for operator in OPERATORS.values()
    for scheme in operator.schemes
    for field in scheme.fields
    if field.name != "rounds"  # a row is one round
]
_BESIDE_FIELDS = ("operator", "game", "status", "multiplier", "table", "salt_source", "seed")
_NAMES = {squashed(name): name for name in (*_BESIDE_FIELDS, *(field.name for field in _FIELDS))}
_ALIASES = {
    **{squashed(field.label): field.name for field in _FIELDS},
    **dict.fromkeys(("serverseedhash", "hashedserverseed", "serverseedhashed"), "commitment"),
    **dict.fromkeys(("result", "outcome", "outcomes"), "claimed"),
}
_OPERATORS = {
    squashed(name): each for each in OPERATORS.values() for name in (each.name, each.slug)
}
_EVIDENCE = ("server_seed", "commitment", "client_seed", "hash")


@lru_cache(256)
def _scheme(operator_name: str, game: str) -> tuple[Operator, Scheme]:
    operator = _OPERATORS.get(squashed(operator_name)) or operator_named(squashed(operator_name))
    for scheme in operator.schemes:
        if squashed(game) in (scheme.game, squashed(scheme.name)):
            return operator, scheme
    return operator, operator.scheme(game)


class Spreadsheet:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.house: HouseRows | None = None
        self.spellings: dict[tuple[str, str], list[str]] = {}  # of a client seed, still in doubt
        self.said: set[str] = set()
        self.diagnosed = 0

    def read(self, text: IO[str]) -> Iterator[int]:
        table = Table(text, _NAMES, _ALIASES)
        yield table.line
        try:
            for row in table.rows():
                try:
                    self._check(row, damage.tidy(row.cells, table.delimiter))
                except Refusal as refusal:
                    self.audit.unverified += 1
                    message = f"This row is damaged, so it cannot be checked. {refusal.message}"
                    self.audit.find("gap", "damaged", row.line, message)
                yield row.line
        except CutShort:
            self._finish()
            raise
        self._finish()

    def _finish(self) -> None:
        if self.house:
            self.house.finish()

    def _check(self, row: Row, cells: dict[str, str]) -> None:
        operator_name, game = cells.get("operator", ""), cells.get("game", "")
        has_evidence = any(cells.get(name) for name in _EVIDENCE)
        if not (has_evidence or game or squashed(operator_name) in _OPERATORS):
            self.audit.find(
                "note", "not_a_bet", row.line, "This row holds no bet, and is left out."
            )
            return
        if row.overflows:
            raise Refusal("It has more cells than the header. Quote any value that holds a comma.")
        if not (operator_name and game):
            raise Refusal("Its operator or its game is empty.")
        if HouseRows.recognises(cells):
            self._house_row(row, cells | {"game": game.lower()})
            return
        try:
            operator, scheme = _scheme(operator_name, game)
        except Refusal as refusal:
            self.audit.unverified += 1
            message = f"{quoted(operator_name)}, {quoted(game)}: {refusal.message}"
            self._say_once("gap", "unknown_game", row.line, message)
        else:
            self._own_row(row, cells, operator, scheme)

    def _say_once(self, level: Level, code: str, line: int, message: str) -> None:
        if message not in self.said:
            self.said.add(message)
            self.audit.find(level, code, line, message)

    def _with_client_seed(self, row: Row, cells: Cells, fails: Callable[[Cells], bool]) -> Cells:
        """One spelling must fit every row of a pair, so that trying several hides no failure."""
        if not row.cells.get("client_seed"):
            return cells
        key = cells.get("commitment") or cells.get("server_seed", ""), row.cells["client_seed"]
        written = damage.client_seeds(row.cells)
        guesses = damage.with_lost_zeros(written[0])
        left = self.spellings.get(key) or written + guesses
        if len(left) > 1:
            left = [seed for seed in left if not fails({**cells, "client_seed": seed})] or left
            self.spellings[key] = left
        if left[0] in guesses and fails({**cells, "client_seed": written[0]}):
            raise damage.damaged("client_seed", written[0], "seems to have lost leading zeros")
        return {**cells, "client_seed": written[0] if left[0] in guesses else left[0]}

    def _house_row(self, row: Row, tidied: Cells) -> None:
        def fails(cells: Cells) -> bool:
            trial = Audit(self.audit.seeds, self.audit.walker)
            HouseRows(trial).check(row.line, cells)
            return trial.verdict == "mismatch"

        if refusal := damage.sign(tidied, seeds=False):
            raise refusal
        cells = self._with_client_seed(row, tidied, fails)
        if (refusal := damage.sign(cells, seeds=True)) and fails(cells):
            raise refusal
        may_be_cut = row.open_end == "cashed_at" and not re.search(r"[.,]\d\d", cells["cashed_at"])
        if may_be_cut and (cells["game"], cells["status"]) == ("crash", "won") and fails(cells):
            raise CutShort
        self.house = self.house or HouseRows(self.audit)
        self.house.check(row.line, cells)

    def _own_row(self, row: Row, tidied: Cells, operator: Operator, scheme: Scheme) -> None:
        audit, names = self.audit, [field.name for field in scheme.fields]
        cells: Cells = {name: tidied[name] for name in names if tidied.get(name)}
        if refusal := damage.sign({**cells, "game": scheme.game}, seeds=False):
            raise refusal
        if (
            "server_seed" in names
            and "commitment" in cells
            and not cells.keys() & {"server_seed", "hash"}
        ):
            commitment = _commitment(cells)
            if not (seed := audit.seeds.get(commitment) or self._seeds_as_bytes.get(commitment)):
                audit.await_seed(commitment, row.line)
                return
            cells = {**cells, "server_seed": seed}

        def report_on(cells: Cells) -> Report:
            return scheme.verify(cells, audit.walker)

        if "client_seed" in names:
            cells = self._with_client_seed(row, cells, lambda each: bool(report_on(each).failures))
        report = report_on(cells)
        if report.verdict in ("invalid", "mismatch"):
            _refuse_damage(row, cells, report)
        self._count(row.line, report, operator, scheme, cells)

    @cached_property
    def _seeds_as_bytes(self) -> dict[str, str]:
        """For an operator that commits to a seed's bytes rather than its text."""
        seeds = (seed for seed in self.audit.seeds.values() if re.fullmatch("[0-9a-f]{64}", seed))
        return {hashlib.sha256(bytes.fromhex(seed)).hexdigest(): seed for seed in seeds}

    def _count(
        self, line: int, report: Report, operator: Operator, scheme: Scheme, cells: Cells
    ) -> None:
        audit, link = self.audit, Link(operator.slug, scheme.game, cells)
        if report.verdict == "verified":
            audit.verified += 1
        elif report.verdict == "mismatch":
            audit.failed += 1
            self.diagnosed += 1
            hints = []
            if self.diagnosed <= MOST_DIAGNOSED:
                hints = verify(operator, scheme, cells, audit.walker).hints
            message = " ".join([report.summary, *(hint.message for hint in hints[:1])])
            check = report.failures[0].name
            audit.find("failure", "outcome" if check == "outcomes" else check, line, message, link)
        elif report.verdict == "computed":
            audit.unverified += 1
            audit.computed += 1
            self._say_once("note", "computed", line, report.summary)
        else:
            audit.unverified += 1
            audit.find("gap", "incomplete", line, report.summary, link)


def _commitment(cells: Cells) -> str:
    try:
        return inputs.digest(cells["commitment"])
    except Refusal as refusal:
        raise Refusal(f"`commitment`: {refusal.message}") from None


def _refuse_damage(row: Row, cells: Cells, report: Report) -> None:
    """Returns only for a mismatch that neither a spreadsheet nor a cut explains."""
    claimed, true = cells.get("claimed", ""), ",".join(report.outcomes)
    only_the_claim = [check.name for check in report.failures] == ["outcomes"]
    begun = true.replace(",", ".").startswith(claimed.replace(",", "."))
    if row.open_end == "claimed" and only_the_claim and begun:
        raise CutShort
    if refusal := damage.sign(cells, seeds=True):
        raise refusal
    if report.errors:
        raise Refusal(" ".join(f"`{name}`: {why}" for name, why in report.errors.items()))
    if only_the_claim and (refusal := damage.rounded(claimed, report.outcomes)):
        raise refusal
