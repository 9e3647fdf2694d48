"""The way of every round through an audit: checked alone, compared with the others, counted."""

from collections.abc import Sequence

from games.fair.messages import code_of
from verifier.audit.across import AcrossRounds
from verifier.audit.across.bad_luck import BadLuck
from verifier.audit.across.links import Links
from verifier.audit.across.pair_changes import PairChanges
from verifier.audit.across.repeats import Repeats
from verifier.audit.across.statistics import SecretBets
from verifier.audit.across.ties import Ties
from verifier.audit.amounts import Amounts
from verifier.audit.checking import UNFINISHED, Checked, Checker
from verifier.audit.client_seeds import ClientSeeds
from verifier.audit.odds import Prices
from verifier.audit.result import Audit
from verifier.audit.tally import Tally
from verifier.audit.unlisted import Unlisted
from verifier.engine.evidence import Compared, Confirmed, Evidence, Remark

MOST_POSTPONED = 20_000


class Auditor:
    """`add` the rounds of one history, and `finish`. What they show goes into `audit`."""

    def __init__(self, audit: Audit, checker: Checker, more: Sequence[AcrossRounds]) -> None:
        prices = Prices()
        self.audit, self.checker = audit, checker
        self.tally, self.amounts = Tally(audit, checker.walker), Amounts(audit, prices)
        self.unlisted, self.client_seeds = Unlisted(audit, checker), ClientSeeds(audit, checker)
        self.repeats, self.links = Repeats(audit), Links(audit)
        self.bad_luck = BadLuck(audit, prices)
        self.checks: list[AcrossRounds] = [self.links, *more, PairChanges(audit), Ties(audit)]
        self.checks += [SecretBets(audit, prices), self.bad_luck]
        self.postponed: list[Checked] = []  # rows that a later download in the file may finish

    def add(self, item: Checked | Evidence | Confirmed | Compared | Remark, file: int = 0) -> None:
        if isinstance(item, Confirmed):
            self.tally.add_confirmed()
            self.amounts.add_confirmed(item)
            self.bad_luck.add_confirmed(item)
            self.audit.scope.compared["commitments"] += 1
            self.audit.scope.add_time(item.at)
        elif isinstance(item, Compared):
            self.audit.scope.compared[item.check] += item.times
        elif isinstance(item, Remark):
            self.tally.add_remark(item, file)
        elif isinstance(item, Checked):
            item.evidence.origin.file, item.evidence.origin.game = file, item.evidence.game
            self._take(item)
        else:
            item.origin.file, item.origin.game = file, item.game
            for bet in self.unlisted.add(item) if self.unlisted.takes(item) else [item]:
                self._take(self.checker.check(bet))

    def finish(self) -> None:
        for bet in self.unlisted.finish():
            self._take(self.checker.check(bet))
        for settled in self.client_seeds.finish():
            self._count(settled)
        for checked in self.postponed:
            if not (_awaits(checked) in UNFINISHED and self.repeats.is_known(checked)):
                self._count(checked, is_last=True)
        self.tally.finish()
        self.repeats.finish()
        for check in self.checks:
            check.finish()
        self.audit.scope.is_finished = True

    def _take(self, checked: Checked) -> None:
        in_cells = checked.evidence.origin.medium.in_cells
        if self.client_seeds.is_at_stake(checked):
            for settled in self.client_seeds.add(checked):
                self._count(settled)
        elif in_cells and _awaits(checked) and len(self.postponed) < MOST_POSTPONED:
            self.postponed.append(checked)
        else:
            self._count(checked)

    def _count(self, checked: Checked, is_last: bool = False) -> None:
        # The reader of a complete record holds its rounds to their order.
        if not checked.evidence.origin.medium.is_complete_record:
            if not is_last and _awaits(checked) in UNFINISHED:
                self.postponed.append(checked)
                return
            if self.repeats.is_copy(checked):
                return
        for check in self.checks:
            if remark := check.add(checked):
                checked.remark = checked.remark or remark
        self.audit.scope.add_time(checked.evidence.origin.at)
        self.amounts.add(checked)
        self.tally.add(checked)


def _awaits(checked: Checked) -> str:
    """The code of what a round is waiting for, if it is."""
    if checked.report is None:
        return "open" if checked.remark and checked.remark.code == "open" else ""
    if checked.report.failures:
        return ""
    return "open" if checked.values.get("status") == "open" else code_of(checked.report.obstacle)
