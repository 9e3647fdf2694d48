"""Folds the reports of many rounds into one audit. Each round is counted here, once."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from games.fair import parsing
from games.fair.messages import Message, code_of, joined, phrase
from games.fair.refusal import Refusal
from verifier.audit.bet_odds import BetOdds, Odds
from verifier.audit.checking import Checked, Checker
from verifier.audit.client_seeds import ClientSeeds
from verifier.audit.findings import OTHER, UNNAMED, Audit
from verifier.audit.house_tables import HouseTables
from verifier.audit.links import Links
from verifier.audit.luck import Played
from verifier.audit.money import Money
from verifier.audit.odds import Prices
from verifier.audit.repeats import Repeats
from verifier.audit.statistics import SecretBets
from verifier.audit.voids import Voids
from verifier.engine import pay
from verifier.engine.evidence import Confirmed, Evidence, Level, Origin, Remark
from verifier.engine.parts.game import Game
from verifier.engine.report import Report
from verifier.schemes import OPERATORS
from verifier.schemes.fairhand import settling
from verifier.verify import report_on

MOST_DIAGNOSED = 5  # a diagnosis tries many other readings of the round
MOST_POSTPONED = 20_000
MOST_CURRENCIES = 100
MOST_GAMES = 500
# One finding serves all the bets of such a kind.
_BY_KIND = ("other_type", "unknown_game", "no_recipe", "more_bets", "no_pair")
_SECRET = ("secret_seed", "hash_as_seed")
_UNFINISHED = ("open", "in_flight")
_GAPS = {"shortened_seed": "damaged"} | {code: code for code in (*_UNFINISHED, "limit", "void")}
_TRACED = Message(
    "traced_chain",
    "These rounds agree with a chain that players have traced. The operator published no "
    "terminating hash for it that we know of, so that does not show a commitment.",
)
_ALONE = phrase("Its own page cannot show this, since it sees the one round alone.")


def _units(text: str, places: int) -> int | None:
    try:
        whole, part = parsing.digits(text)
    except Refusal:
        return None
    return (int(whole + part.ljust(places + 1, "0")[: places + 1]) + 5) // 10


class Fold:
    def __init__(self, audit: Audit, *, is_one_history: bool = False) -> None:
        self.is_one_history = is_one_history  # or else each file is one
        self.audit, self.checker = audit, Checker(audit)
        self.client_seeds, self.repeats = ClientSeeds(self.checker), Repeats()
        self.links = Links()
        self.tables: dict[int, HouseTables] = {}  # by file
        self.voids, self.prices = Voids(), Prices()
        self.units = lru_cache(4_096)(_units)
        self.postponed: list[Checked] = []  # rows that a later download in the file may finish
        self.said: set[str] = set()
        self.kinds: Counter[tuple[str, str]] = Counter()
        self.first_of_kind: dict[tuple[str, str], Origin] = {}
        self.diagnosed = 0
        self.odds, self.secret = BetOdds(), SecretBets()

    def add(self, item: Evidence | Confirmed | Remark) -> None:
        if isinstance(item, Confirmed):
            self.audit.verified += 1
            self.audit.confirmed += 1
            self._money(item.currency, item.places).add(item.stake, item.payout, item.expected)
            played = self._played((item.operator, item.game, item.currency), item.places)
            played.money.add(item.stake, item.payout, item.expected)
            return
        if isinstance(item, Remark):
            self.said.add(item.message)
            self.audit.find(item.level, item.code, item.line, item.message)
            return
        item.origin.file = item.origin.file or self.audit.file
        item.origin.game = item.game
        checked = self.checker.check(item)
        if self.client_seeds.is_at_stake(checked):
            for settled in self.client_seeds.add(checked):
                self._compare(settled)
        elif (
            item.origin.medium.in_cells
            and _awaits(checked)
            and len(self.postponed) < MOST_POSTPONED
        ):
            self.postponed.append(checked)
        else:
            self._compare(checked)

    def add_agreed(self, operator: str, count: int, is_anchored: bool) -> None:
        """Crash rounds that show the result which their chain gives."""
        self._played((operator, "crash", UNNAMED), pay.PLACES).without_amounts += count
        self.audit.covered["outcomes", True] += count
        if is_anchored:
            self.audit.verified += count
            return
        self.audit.unverified += count
        self.audit.computed += count
        if self._is_new(_TRACED):
            self.audit.find("note", "computed", 1, _TRACED)

    def finish(self) -> None:
        for settled in self.client_seeds.finish():
            self._compare(settled)
        for checked in self.postponed:
            if not (_awaits(checked) in _UNFINISHED and self.repeats.is_known(checked)):
                self._compare(checked, is_last=True)
        for (code, why), count in self.kinds.items():
            counted = Message(code, "{why} Not checked: {count:,}.", why=why, count=count)
            self._find("gap", code, self.first_of_kind[code, why], counted)
        for origin, remark in (*self.repeats.holes(), *self.links.breaks()):
            self._find(remark.level, remark.code, origin, remark.message)
        for origin in self.voids.played_past():
            self._find("failure", "void", origin, settling.PLAYED_PAST)
        for tables in self.tables.values():
            tables.finish()
        self.audit.statistics += self.secret.tests()

    def _compare(self, checked: Checked, is_last: bool = False) -> None:
        evidence = checked.evidence
        if not evidence.origin.medium.sworn:  # an export's reader holds its rounds to their order
            if not is_last and _awaits(checked) in _UNFINISHED:
                self.postponed.append(checked)
                return
            if self.repeats.is_copy(checked):
                return
            self.links.add(checked)
            if evidence.operator == "fairhand":
                self.voids.add(checked)
        if evidence.game == "crash" and evidence.operator == "fairhand" and checked.report:
            file = 0 if self.is_one_history else evidence.origin.file
            (self.tables.get(file) or self.tables.setdefault(file, HouseTables(self.audit))).add(
                checked
            )
        self.prices.price(checked)
        odds = None
        if checked.report and not checked.report.errors:
            odds = self.odds.of(checked)
            if code_of(checked.report.obstacle) in _SECRET:
                self._test(checked, checked.report, odds)
        self._add_money(evidence, checked.report, odds)
        self._count(checked)

    def _test(self, checked: Checked, report: Report, odds: Odds | None) -> None:
        scheme, game = checked.scheme, f"{checked.evidence.operator} {checked.evidence.game}"
        if odds and report.multiplier:
            self.secret.add_pay(game, odds, float(report.multiplier))
        if isinstance(scheme, Game) and not scheme.open_ended and checked.values["claimed"]:
            self.secret.add_result(game, scheme, checked.values)

    def _add_money(self, evidence: Evidence, report: Report | None, odds: Odds | None) -> None:
        stake, payout = evidence.inputs.get("stake", ""), evidence.claims.get("payout", "")
        known, ours = self.audit.money, evidence.operator == "fairhand"
        currency = evidence.currency if ours else evidence.currency.lower()
        if not ours and (
            currency == settling.CURRENCY
            or not re.fullmatch("[a-z0-9]{1,12}", currency)
            or (currency not in known and len(known) >= MOST_CURRENCIES)
        ):
            currency = UNNAMED
        places = settling.PLACES if ours else pay.PLACES
        staked, paid = self.units(stake, places), self.units(payout, places)
        operator = evidence.operator if evidence.operator in OPERATORS else OTHER
        game = evidence.game if re.fullmatch("[a-z0-9_-]{1,30}", evidence.game) else OTHER
        if staked is None or paid is None or evidence.claims.get("status") == "void":
            key = (operator, game, currency if ours or currency in known else UNNAMED)
            self._played(key, places).without_amounts += 1
            return
        played = self._played((operator, game, currency), places)
        expected = report.expected if report else None
        if odds:
            played.add_odds(staked, odds.variance, odds.third)
        self._money(currency, places).add(staked, paid, expected)
        played.money.add(staked, paid, expected)

    def _played(self, key: tuple[str, str, str], places: int) -> Played:
        games = self.audit.games
        if played := games.get(key):
            return played
        self.audit.operators.add(key[0])
        if len(games) >= MOST_GAMES:
            key = (key[0], OTHER, key[2])
        return games.setdefault(key, Played(Money(places)))

    def _money(self, currency: str, places: int) -> Money:
        return self.audit.money.get(currency) or self.audit.money.setdefault(
            currency, Money(places)
        )

    def _count(self, checked: Checked) -> None:
        audit, report, remark, origin = (
            self.audit,
            checked.report,
            checked.remark,
            checked.evidence.origin,
        )
        verdict = report.verdict if report else None
        audit.covered.update(_coverage(report) if report else ())
        if remark and remark.level == "failure":
            audit.failed += 1
            why = joined(remark.message, _ALONE if report and verdict != "mismatch" else "")
            self._find("failure", remark.code, origin, _placed(checked, why), checked)
        elif verdict == "verified":
            audit.verified += 1
        elif report and verdict == "mismatch":
            audit.failed += 1
            self._fail(checked, report)
        elif remark:
            audit.unverified += 1
            if remark.code in _BY_KIND:
                self.kinds[remark.code, remark.message] += 1
                self.first_of_kind.setdefault((remark.code, remark.message), origin)
            else:
                self._find("gap", remark.code, origin, remark.message)
        elif report:
            audit.unverified += 1
            self._leave(checked, report)

    def _fail(self, checked: Checked, report: Report) -> None:
        evidence, name, why = checked.evidence, report.failures[0].name, report.summary
        assert checked.scheme is not None
        if name == "commitment" and not self._is_new(why):  # it is the pair's fault
            return
        self.diagnosed += 1
        if self.diagnosed <= MOST_DIAGNOSED and evidence.origin.medium.in_cells:
            again = report_on(evidence, self.audit.walker)
            why = joined(why, *(hint.message for hint in again.hints[:1]))
        code = checked.scheme.finding_codes.get(name, name)
        self._find("failure", code, evidence.origin, _placed(checked, why), checked)

    def _leave(self, checked: Checked, report: Report) -> None:
        audit, origin, why = self.audit, checked.evidence.origin, report.summary
        if not report.obstacle:
            audit.computed += 1
            if self._is_new(why):
                self._find("note", "computed", origin, why)
        elif (code := code_of(why)) in _SECRET:
            commitment = checked.values["commitment"]
            code = "secret_seed"
            if commitment not in audit.missing_seeds:
                why = Message(
                    code,
                    "The seed behind {commitment} is still secret, or was not given. Rotating reveals it.",
                    commitment=commitment,
                )
                self._find("gap", code, origin, why)
            audit.missing_seeds[commitment] = audit.missing_seeds.get(commitment, 0) + 1
        else:
            code = _GAPS.get(code, "incomplete")
            self._find("gap", code, origin, _placed(checked, why), checked)

    def _is_new(self, message: str) -> bool:
        is_new = message not in self.said
        self.said.add(message)
        return is_new

    def _find(
        self, level: Level, code: str, origin: Origin, why: str, round_: Checked | None = None
    ) -> None:
        # A link opens the same evidence, so it is given only where that has a page and a report.
        link = round_.evidence if round_ and round_.report else None
        self.audit.find(
            level,
            code,
            origin.line,
            why,
            link,
            file=origin.file,
            game=origin.game,
            bet_id=origin.bet_id,
        )


def _coverage(report: Report) -> Iterator[tuple[str, bool]]:
    """An outcome that follows from a seed which broke its commitment has not matched."""
    broken = any(report.result_of(tie) is False for tie in ("commitment", "link", "chain"))
    if broken or report.result_of("outcomes") is not None:
        yield "outcomes", bool(report.result_of("outcomes")) and not broken
    pays = [report.result_of(name) for name in ("payout", "multiplier", "status", "cashed_at")]
    if False in pays:
        yield "payouts", False
    elif any(pays[:2]) and not report.unchecked.keys() & {"payout", "multiplier"}:
        yield "payouts", True


def _awaits(checked: Checked) -> str:
    """The code of what a round is waiting for, if it is."""
    if checked.report is None or checked.report.failures:
        return ""
    return "open" if checked.values.get("status") == "open" else code_of(checked.report.obstacle)


def _placed(checked: Checked, why: str) -> str:
    if nonce := checked.evidence.inputs.get("nonce"):
        return Message(code_of(why), "Nonce {nonce!s}: {why}", nonce=nonce, why=why)
    if number := checked.evidence.inputs.get("round"):
        return Message(code_of(why), "Round {round!s}: {why}", round=number, why=why)
    return why
