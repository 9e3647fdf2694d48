"""What an audit gives: its counts, findings and money, and the verdict that follows from them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

from games.fair.messages import joined
from verifier.audit import questions, wording
from verifier.audit.account import Standing
from verifier.audit.findings import LEVELS, MOST_FINDINGS, Finding, Findings
from verifier.audit.game_totals import GameTotals
from verifier.audit.money import Money
from verifier.audit.scope import Scope
from verifier.audit.statement.figures import PlayStatement
from verifier.audit.statement.ledger import Ledgers
from verifier.engine.report import Verdict
from verifier.intake.headings import Column

MOST_LISTED = 1_000
OTHER = "other"  # an operator or a game that has no slug
UNNAMED = "unnamed currency"
# The most that each kind of test may doubt fair play. Together that is once in 1,000.
ALARMS = {"picked_seeds": 1 / 2_000, "missing_wins": 1 / 4_000, "odd": 1 / 4_000}


@dataclass(frozen=True)
class FoundRecipe:
    """The recipe that best fits one game of a casino that we do not cover."""

    game: str
    recipe: str
    words: str
    fit: str
    is_sure: bool  # beyond luck. If not, no bet is checked by it.
    luck: float
    misfits: list[int]  # lines
    link: str


@dataclass(frozen=True)
class Statistic:
    """One test of results that no seed vouches for. It never decides a verdict."""

    name: str
    looked_at: str
    p_value: float  # of this test alone


@dataclass
class Audit:
    """Each round is counted once: as `verified`, `unverified` or `failed`."""

    found: Findings = field(default_factory=Findings)
    scope: Scope = field(default_factory=Scope)
    errors: dict[str, str] = field(default_factory=dict)  # by the field that was refused
    verified: int = 0
    unverified: int = 0
    failed: int = 0
    # Of the unverified: worked out, but with no tie, no claim, or a claim left unchecked.
    computed: int = 0
    # (outcomes or payouts, whether it matched) -> rounds. The rest are unchecked.
    covered: Counter[tuple[str, bool]] = field(default_factory=Counter)
    standings: Counter[Standing] = field(default_factory=Counter)  # where more is known than that
    lacking: dict[str, None] = field(default_factory=dict)  # labels of what a check still needs
    missing_seeds: dict[str, int] = field(default_factory=dict)  # commitment -> rounds waiting
    terminating_hashes: list[str] = field(default_factory=list)
    # By operator, game and currency.
    games: dict[tuple[str, str, str], GameTotals] = field(default_factory=dict)
    ledgers: Ledgers = field(default_factory=Ledgers)
    recipes: list[FoundRecipe] = field(default_factory=list)
    statistics: list[Statistic] = field(default_factory=list)
    doubts: list[wording.Doubt] = field(default_factory=list)
    asking: list[Column] = field(default_factory=list)  # of a table that was not all understood

    def doubt(self, doubt: wording.Doubt) -> None:
        self.doubts.append(doubt)
        self.found.add_stop(joined(*doubt))

    @property
    def operators(self) -> set[str]:
        return {operator for operator, _, _ in self.games}

    @cached_property
    def statement(self) -> PlayStatement | None:
        """Ask once the audit is over. None without amounts, or without one currency for them."""
        is_partial = any(each.code == "limit" and not each.line for each in self.found.kept)
        return None if self.errors else PlayStatement.of(self.ledgers, self.rounds, is_partial)

    @property
    def money(self) -> dict[str, Money]:
        """The games' amounts, added up by currency."""
        sums: dict[str, Money] = {}
        for (_, _, currency), played in self.games.items():
            if played.money.rounds:
                sums.setdefault(currency, Money(played.money.places)).include(played.money)
        return sums

    @property
    def statistics_summary(self) -> str:
        if not (count := len(self.statistics)):
            return ""
        is_odd = min(each.p_value for each in self.statistics) * count <= ALARMS["odd"]
        return wording.odd(count, ALARMS["odd"]) if is_odd else wording.nothing_odd(count)

    @property
    def rounds(self) -> int:
        return self.verified + self.unverified + self.failed

    @property
    def account(self) -> dict[Standing, int]:
        """Every round, once."""
        counts = self.standings.copy()
        counts["failed"] = self.failed
        counts["unchecked"] = self.rounds - counts.total()
        return {each: counts[each] for each in get_args(Standing) if counts[each]}

    @property
    def questions(self) -> list[Column]:
        """The columns to ask about, if an answer could take a check further."""
        columns = questions.without_dates(self.asking)
        is_stuck = self.errors or any(each.code == "no_such_column" for each in self.found.by_kind)
        return columns if is_stuck or questions.could_help(columns, self.account) else []

    @property
    def is_proven(self) -> bool:
        """By the house's own signature."""
        return False

    @property
    def coverage(self) -> dict[str, dict[str, int]]:
        table = {}
        for what in ("outcomes", "payouts"):
            matched, failed = self.covered[what, True], self.covered[what, False]
            table[what] = {
                "matched": matched,
                "failed": failed,
                "unchecked": self.rounds - matched - failed,
            }
        return table

    @property
    def findings(self) -> list[Finding]:
        return sorted(self.found.kept, key=lambda f: (LEVELS.index(f.level), f.file, f.line))[
            :MOST_FINDINGS
        ]

    @property
    def findings_total(self) -> int:
        return self.found.totals.total()

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        if self.failed or self.found.totals["failure"]:
            return "mismatch"
        if self.unverified > self.computed or self.found.totals["gap"]:
            return "incomplete"
        return "verified" if self.verified and not self.computed else "computed"

    @property
    def summary(self) -> str:
        return wording.summary(self)

    @property
    def answer(self) -> wording.HistoryAnswer:
        return wording.answer_to(self)

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "rounds": self.rounds,
            "verified": self.verified,
            "unverified": self.unverified,
            "failed": self.failed,
            "account": self.account,
            "coverage": self.coverage,
            "findings": [vars(finding) for finding in self.findings],
            "findings_total": self.findings_total,
            "missing_seeds": list(self.missing_seeds)[:MOST_LISTED],
            "terminating_hashes": self.terminating_hashes[:MOST_LISTED],
            "amounts": {currency: money.as_json() for currency, money in self.money.items()},
            "statement": self.statement and self.statement.as_json(),
            "recipe": next((each.recipe for each in self.recipes if each.is_sure), None),
            "recipes": [vars(each) for each in self.recipes],
            "operator": next(iter(self.operators))
            if len(self.operators) == 1 and OTHER not in self.operators
            else None,
            "statistics": [vars(each) for each in self.statistics],
            "columns": [each._asdict() for each in self.questions],
            "statistics_summary": self.statistics_summary or None,
            "games": [
                {
                    **dict(zip(("operator", "game", "currency"), key, strict=True)),
                    "rounds": played.rounds,
                    **played.figures(),
                    "rounds_priced": played.money.priced,
                    "luck": played.luck or None,
                }
                for key, played in self.games.items()
            ],
            "errors": self.errors,
        }
