"""From one round's evidence to its report, by the same checker that its page uses."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from games.fair import budget
from games.fair.fields import Values, read_all
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.audit.findings import Audit
from verifier.diagnosis import repairs, saving
from verifier.engine import inputs
from verifier.engine.commitments import OF_BYTES
from verifier.engine.evidence import CutShort, Evidence, Remark
from verifier.engine.pairs import PairScheme
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.schemes import operator_named

_REMEMBERED, _MOST_WAYS = 8_192, 128
_POSITION = (inputs.SERVER_SEED, inputs.COMMITMENT, inputs.CLIENT_SEED, inputs.NONCE)
# What the house has done wrong, where its own record holds a value that the rules refuse.
_SWORN_CODES = {
    "claimed": "outcome",
    "moves": "moves",
    "status": "status",
    "seed": "seed",
    "client_seeds": "seed",
    "round": "chain",
    "first_round": "chain",
    "last_round": "chain",
}


@dataclass(slots=True)
class Checked:
    evidence: Evidence
    values: Values  # as far as they can be read
    scheme: Scheme | None = None
    report: Report | None = None  # None where the remark says why there is no check
    remark: Remark | None = None

    def unchecked(self, why: str, code: str = "damaged") -> "Checked":
        if code == "damaged":
            why = Message(code, "This bet is damaged, so it cannot be checked. {why}", why=why)
        return Checked(self.evidence, self.values, remark=Remark("gap", code, why))


class _Reader(dict[tuple[str, str], tuple[str, object]]):
    """Reads a game's inputs. Players repeat their bets, so within an audit each text is read once."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme, self.fields = scheme, {field.name: field for field in scheme.accepted}
        self.defaults = {"": None} | read_all(scheme.accepted, {})[0]  # "" takes what is no input

    def __missing__(self, given: tuple[str, str]) -> tuple[str, object]:
        name, text = given
        if len(self) >= _REMEMBERED:
            self.clear()
        field = self.fields.get(name)
        self[given] = found = (name, field.read(text)) if field else ("", None)
        return found

    def read(self, evidence: Evidence) -> tuple[Values, dict[str, str]]:
        values = self.defaults.copy()
        try:
            values.update(map(self.__getitem__, evidence.inputs.items()))
            values.update(map(self.__getitem__, evidence.claims.items()))
        except Refusal:
            values.clear()
        if len(values) <= len(self.fields):  # the slow way names every error
            return read_all(self.scheme.accepted, evidence.parameters)
        return values, {}


class Checker:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.readers: dict[tuple[str, str], _Reader] = {}
        self.committed: dict[tuple[Scheme, object], dict[str, str]] = {}

    def check(self, evidence: Evidence) -> Checked:
        checked = self.as_it_stands(evidence)
        report, medium = checked.report, evidence.origin.medium
        if report is None or not (report.errors or (medium.in_cells and report.failures)):
            return checked
        if "rules" in report.errors and evidence.inputs["rules"].isdigit():
            return checked.unchecked(report.errors["rules"], "unknown_rules")
        if medium.sworn:
            name, why = next(iter(report.errors.items()))
            why = Message(
                "outside_the_rules",
                "The rules allow no such `{name}`. {why}",
                name=name,
                why=why,
            )
            return replace(
                checked, report=None, remark=Remark("failure", _SWORN_CODES.get(name, "terms"), why)
            )
        if medium.in_cells:
            checked = self._after_saving(checked)
        if checked.report and (errors := checked.report.errors):
            each = (phrase("`{name}`: {why}", name=name, why=why) for name, why in errors.items())
            return checked.unchecked(joined(*each))
        return checked

    def as_it_stands(self, evidence: Evidence, **changes: str) -> Checked:
        budget.draw()
        if changes:
            evidence = replace(evidence, inputs=evidence.inputs | changes)
        remark, key = evidence.remark, (evidence.operator, evidence.game)
        if remark and remark.level == "gap":
            return Checked(evidence, read_all(_POSITION, evidence.inputs)[0], remark=remark)
        if (reader := self.readers.get(key)) is None:
            try:
                reader = self.readers[key] = _Reader(operator_named(key[0]).scheme(key[1]))
            except Refusal as refusal:
                return _unknown(evidence, refusal)
        values, errors = reader.read(evidence)
        if errors:
            return Checked(evidence, values, reader.scheme, Report(errors=errors), remark)
        is_secret = values.get("server_seed", "") is None and not values.get("table")
        if is_secret and (seed := self._seed(reader.scheme, values)):
            return self.as_it_stands(evidence, server_seed=seed)
        if self.audit.seeds:
            self.audit.seeds_met.update(
                map(values.get, ("server_seed", "commitment", "client_seed"))
            )
        if "count" in values:
            values["count"] = None  # further draws are only for showing, on the round's own page
        walker = self.audit.walker
        report = reader.scheme.judge(values, walker)
        walker.marks.clear()  # they are the walks of that round
        return Checked(evidence, values, reader.scheme, report, remark)

    def _seed(self, scheme: Scheme, values: Values) -> str | None:
        """The revealed seed behind the commitment, in whatever way this operator commits."""
        commitment, seeds = str(values["commitment"]), self.audit.seeds
        if not seeds or commitment in seeds:
            return seeds.get(commitment)
        if (key := (scheme, values.get("salt"))) not in self.committed:
            if len(self.committed) >= _MOST_WAYS:
                self.committed.clear()
            way = scheme.committed_by(values) if isinstance(scheme, PairScheme) else OF_BYTES
            self.committed[key] = found = {}
            for seed in seeds.values():
                budget.draw()
                with suppress(ValueError, Refusal):  # it has not the form of this operator's seeds
                    found[way.digest(seed)] = seed
        return self.committed[key].get(commitment)

    def _after_saving(self, checked: Checked) -> Checked:
        """A row that failed, unless what a spreadsheet does to one row explains it."""
        evidence, scheme, report = checked.evidence, checked.scheme, checked.report
        assert scheme is not None
        assert report is not None
        if report.result_of("commitment") is False and isinstance(scheme, PairScheme):
            for repair in repairs.repairs(evidence.inputs["server_seed"]):
                again = self.as_it_stands(evidence, server_seed=repair.text)
                if again.report and again.report.result_of("commitment"):  # the hash proves it
                    return self.check(again.evidence)
        report.show_working()
        if saving.is_cut(evidence, report):
            raise CutShort
        why = saving.damage(evidence, report, {field.name for field in scheme.accepted})
        if "client_seed" in report.errors:
            why = why or saving.may_change(
                evidence.inputs.get("client_seed", ""), evidence.origin.medium
            )
        why = why or self._in_thousands(evidence)
        return checked.unchecked(why) if why else checked

    def _in_thousands(self, evidence: Evidence) -> str:
        """Much of Europe writes a thousand as 1.000, which is read as one."""
        for name in ("stake", "payout"):
            text = evidence.parameters.get(name, "")
            if not re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
                continue
            whole = text.replace(".", "")
            other = Evidence.of(
                evidence.operator, evidence.game, evidence.parameters | {name: whole}
            )
            report = self.as_it_stands(other).report
            if report and report.result_of("payout") and not report.failures:
                return Message(
                    "in_thousands",
                    "`{name}` reads {text}, and the bet fits only if that means {whole}. If it does, write it so.",
                    name=name,
                    text=quoted(text),
                    whole=whole,
                )
        return ""


def _unknown(evidence: Evidence, refusal: Refusal) -> Checked:
    checked = Checked(evidence, read_all(_POSITION, evidence.inputs)[0], remark=evidence.remark)
    why = Message(
        "unknown_game",
        "{operator}, {game}: {why}",
        operator=quoted(evidence.operator),
        game=quoted(evidence.game),
        why=refusal.message,
    )
    code = "unknown_rules" if evidence.origin.medium.sworn else why.code
    return checked if checked.remark else checked.unchecked(why, code)
