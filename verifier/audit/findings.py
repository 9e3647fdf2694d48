"""What an audit has found so far, and its verdict."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from games.fair.messages import Message, joined, phrase
from verifier.audit.luck import Played
from verifier.audit.money import Money
from verifier.audit.wording import about_a_file, as_written
from verifier.engine.evidence import Evidence, Level
from verifier.engine.report import Verdict
from verifier.engine.walker import Walker
from verifier.intake.headings import Column

LEVELS: tuple[Level, ...] = ("failure", "gap", "note")
MOST_FINDINGS = 100
MOST_LISTED = 1_000
OTHER = "other"  # an operator or a game that has no slug
UNNAMED = "unnamed currency"
MOST_DISPUTED = 50
ALARM = 0.01  # the most that all the tests together may call fair play odd
_OUR_WORDS = {OTHER: phrase("other"), UNNAMED: phrase("unnamed currency"), "chips": phrase("chips")}


def in_words(name: str) -> Message:
    """An operator, a game or a currency, as `Audit.games` has it."""
    return _OUR_WORDS.get(name) or as_written(name)


@dataclass(frozen=True)
class Finding:
    level: Level
    code: str
    file: int
    line: int
    message: str
    link: str | None
    file_name: str = ""
    game: str = ""
    bet_id: str = ""

    @property
    def about(self) -> str:
        bet = self.bet_id and phrase("bet {id!s}", id=self.bet_id[:100])
        return joined(as_written(self.game[:100]), bet, by=", ")


@dataclass(frozen=True)
class Found:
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


@dataclass(frozen=True)
class Proof:
    """The house's signature against itself."""

    summary: str
    text: str  # the keys, and the fewest notes that show it
    exports: list[str]  # the names of the signed exports that must go with them


@dataclass
class Audit:
    """Each round is counted once: as `verified`, `unverified` or `failed`."""

    seeds: Mapping[str, str] = field(default_factory=dict)  # commitment -> revealed seed
    walker: Walker = field(default_factory=Walker)
    file: int = 0  # the one being read, from 1
    names: list[str] = field(default_factory=list)  # of the files, a zip's in its place
    verified: int = 0
    unverified: int = 0
    failed: int = 0
    # Of the unverified: worked out, but with no tie, no claim, or a claim left unchecked.
    computed: int = 0
    totals: Counter[Level] = field(default_factory=Counter)
    kept: list[Finding] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    missing_seeds: dict[str, int] = field(default_factory=dict)  # commitment -> rounds waiting
    terminating_hashes: list[str] = field(default_factory=list)
    money: dict[str, Money] = field(default_factory=dict)  # by currency; the house's is "chips"
    # (outcomes or payouts, whether it matched) -> rounds. The rest are unchecked.
    covered: Counter[tuple[str, bool]] = field(default_factory=Counter)
    confirmed: int = 0  # of the verified: matched in both by a shortcut, and not in `covered`
    first_hand: set[str] = field(default_factory=set)  # client seeds that a witness saw, so whole
    extra: dict[str, object] = field(default_factory=dict)
    operator: str = ""  # for a file that does not say; so too the game
    game: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> heading, as we were told
    asking: list[Column] = field(default_factory=list)  # of a table that was not all understood
    seeds_met: set[object] = field(default_factory=set)  # with commitments, if `seeds` has any
    recipes: list[Found] = field(default_factory=list)
    statistics: list[Statistic] = field(default_factory=list)
    operators: set[str] = field(default_factory=set)  # the slugs of those whose rounds were met
    # By operator, game and currency.
    games: dict[tuple[str, str, str], Played] = field(default_factory=dict)
    disputed: list[tuple[Finding, Evidence | None]] = field(default_factory=list)  # first failures
    key: str = ""  # the house's public keys, as we were told
    keys: list[str] = field(default_factory=list)  # those under which a signature held
    about_signatures: list[Message] = field(default_factory=list)  # never part of the verdict
    proof: Proof | None = None
    on_finding: Callable[[Finding], object] | None = None  # hears every one, kept or not

    def find(
        self,
        level: Level,
        code: str,
        line: int,
        message: str,
        round_: Evidence | None = None,
        *,
        file: int = 0,
        game: str = "",
        bet_id: str = "",
    ) -> None:
        self.totals[level] += 1
        is_kept, file = self.totals[level] <= MOST_FINDINGS, file or self.file
        if not (is_kept or self.on_finding):
            return
        link = round_.address if round_ else None
        name = self.names[file - 1] if 0 < file <= len(self.names) else ""
        message = about_a_file(message) if is_kept else message
        finding = Finding(level, code, file, line, message, link, name, game, bet_id)
        if is_kept:
            self.kept.append(finding)
        if self.on_finding:
            self.on_finding(finding)
        if level == "failure" and len(self.disputed) < MOST_DISPUTED:
            self.disputed.append((finding, round_))

    def name_of(self, operator: str, game: str, currency: str) -> str:
        name = joined("" if len(self.operators) == 1 else in_words(operator), in_words(game))
        return joined(name, in_words(currency), by=", ")

    @property
    def statistics_summary(self) -> str:
        if not (count := len(self.statistics)):
            return ""
        if min(each.p_value for each in self.statistics) * count > ALARM:
            return Message(
                "nothing_odd",
                "{count:,} test of the unchecked results found nothing odd. That does not prove them fair.",
                "{count:,} tests of the unchecked results found nothing odd. That does not prove them fair.",
                count=count,
            )
        return Message(
            "odd",
            "The unchecked results look odd: allowing for the number of tests ({count:,}), fair play "
            "looks like this less than 1 time in {times}. That is no proof, and a history with bets "
            "left out can do the same. Revealed seeds would settle it.",
            count=count,
            times=round(1 / ALARM),
        )

    @property
    def rounds(self) -> int:
        return self.verified + self.unverified + self.failed

    @property
    def coverage(self) -> dict[str, dict[str, int]]:
        table = {}
        for what in ("outcomes", "payouts"):
            matched, failed = self.confirmed + self.covered[what, True], self.covered[what, False]
            table[what] = {
                "matched": matched,
                "failed": failed,
                "unchecked": self.rounds - matched - failed,
            }
        return table

    @property
    def findings(self) -> list[Finding]:
        return sorted(self.kept, key=lambda f: (LEVELS.index(f.level), f.file, f.line))[
            :MOST_FINDINGS
        ]

    @property
    def findings_total(self) -> int:
        return self.totals.total()

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        if self.failed or self.totals["failure"]:
            return "mismatch"
        if self.unverified > self.computed or self.totals["gap"]:
            return "incomplete"
        return "verified" if self.verified and not self.computed else "computed"

    @property
    def summary(self) -> str:
        counts = {"count": self.rounds, "failed": self.failed, "left": self.unverified}
        match self.verdict:
            case "invalid":
                return next(iter(self.errors.values()))
            case "mismatch" if self.proof:
                return self.proof.summary
            case "mismatch" if self.failed:
                return Message(
                    "failed",
                    "{failed:,} of {count:,} round did not check out.",
                    "{failed:,} of {count:,} rounds did not check out.",
                    **counts,
                )
            case "mismatch":
                return Message(
                    "inconsistent",
                    "This history of {count:,} round does not hold together.",
                    "This history of {count:,} rounds does not hold together.",
                    **counts,
                )
            case "incomplete" if self.unverified:
                return Message(
                    "unverified",
                    "Nothing failed, but {left:,} of {count:,} round could not be checked.",
                    "Nothing failed, but {left:,} of {count:,} rounds could not be checked.",
                    **counts,
                )
            case "incomplete":
                return Message(
                    "not_whole",
                    "Nothing failed in {count:,} round, but not everything could be checked.",
                    "Nothing failed in {count:,} rounds, but not everything could be checked.",
                    **counts,
                )
            case "computed" if self.rounds:
                return Message(
                    "computed",
                    "Nothing failed, but {left:,} of {count:,} round could be checked only in part.",
                    "Nothing failed, but {left:,} of {count:,} rounds could be checked only in part.",
                    **counts,
                )
            case "computed":
                return Message("empty", "There are no rounds here, so there is nothing to check.")
        if unpaid := self.coverage["payouts"]["unchecked"]:
            return Message(
                "verified_results",
                "The result of {count:,} round follows from what the house had committed to. No payout was given, so none was checked.",
                "The results of all {count:,} rounds follow from what the house had committed to. For {unpaid:,} no payout was given, so none was checked.",
                unpaid=unpaid,
                **counts,
            )
        return Message(
            "verified",
            "Everything checks out: {count:,} round, each following from what the house had committed to.",
            "Everything checks out: {count:,} rounds, each following from what the house had committed to.",
            **counts,
        )

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "proven": self.proof is not None and not self.errors,
            "proof": self.proof and {"text": self.proof.text, "exports": self.proof.exports},
            "keys": self.keys,
            "signatures": [{"code": m.code, "message": m} for m in self.about_signatures],
            "rounds": self.rounds,
            "verified": self.verified,
            "unverified": self.unverified,
            "failed": self.failed,
            "coverage": self.coverage,
            "findings": [vars(finding) for finding in self.findings],
            "findings_total": self.findings_total,
            "missing_seeds": list(self.missing_seeds)[:MOST_LISTED],
            "terminating_hashes": self.terminating_hashes[:MOST_LISTED],
            "amounts": {currency: money.as_json() for currency, money in self.money.items()},
            "recipe": next((each.recipe for each in self.recipes if each.is_sure), None),
            "recipes": [vars(each) for each in self.recipes],
            "operator": next(iter(self.operators))
            if len(self.operators) == 1 and OTHER not in self.operators
            else None,
            "statistics": [vars(each) for each in self.statistics],
            "columns": [each._asdict() for each in self.asking],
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
            **self.extra,
        }
