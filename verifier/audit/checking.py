"""From one round's evidence to its report, by the same checker that its page uses."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal

from games.fair import budget
from games.fair.fields import Values, read_all
from games.fair.messages import Message, code_of, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.audit.options import Options
from verifier.diagnosis import repairs, saving_damage
from verifier.diagnosis.other_meanings import OtherMeanings
from verifier.engine import inputs
from verifier.engine.commitments import NO_SEED_CODES, OF_BYTES
from verifier.engine.evidence import CLAIMS, CutShort, Evidence, Remark
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.schemes import operator_named

# Among a report's obstacles.
SECRET = ("secret_seed", "hash_as_seed")
UNFINISHED = ("open", "in_flight")
_REMEMBERED, _MOST_WAYS = 1_024, 128
_POSITION = (inputs.SERVER_SEED, inputs.COMMITMENT, inputs.CLIENT_SEED, inputs.NONCE)
# What the house has done wrong, where its own record holds a value that the rules refuse.
_SWORN_CODES = {
    "claimed": "outcome",
    "moves": "moves",
    "status": "status",
    "seed": "seed",
    "client_seeds": "seed",
    "salt_source": "salt",
    "salt_signature": "salt",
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
    unread: dict[str, str] = field(default_factory=dict)  # why, of each value that was done without

    def unchecked(self, why: str, code: str = "damaged") -> "Checked":
        if code == "damaged":
            why = Message(code, "This bet is damaged, so it cannot be checked. {why}", why=why)
        return Checked(self.evidence, self.values, remark=Remark("gap", code, why))


class _Reader(dict[tuple[str, str], tuple[str, object]]):
    """Reads a game's inputs. Players repeat their bets, so within an audit each text is read once."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme, self.fields = scheme, {each.name: each for each in scheme.accepted}
        self.defaults = {"": None} | read_all(scheme.accepted, {})[0]  # "" takes what is no input

    def __missing__(self, given: tuple[str, str]) -> tuple[str, object]:
        name, text = given
        if len(self) >= _REMEMBERED:
            self.clear()
        known = self.fields.get(name)
        self[given] = found = (name, known.read(text)) if known else ("", None)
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
    def __init__(self, options: Options) -> None:
        self.seeds, self.walker = options.seeds, options.walker
        self.seeds_met: set[object] = set()  # with commitments, if `seeds` has any
        self.first_hand: set[str] = set()  # client seeds that are known to be whole
        self.meanings = OtherMeanings()
        self.readers: dict[tuple[str, str], _Reader] = {}
        self.committed: dict[tuple[Scheme, object], dict[str, str]] = {}

    def check(self, evidence: Evidence) -> Checked:
        checked = self.as_it_stands(evidence)
        report, medium = checked.report, evidence.origin.medium
        if report and code_of(report.obstacle) in NO_SEED_CODES:
            return self._without_seed(checked, report.obstacle)
        if report and medium.is_headed:
            self.meanings.learn(evidence, report)
        is_of_a_table = medium.in_cells or medium.is_headed
        if report is None or not (report.errors or (is_of_a_table and report.failures)):
            return checked
        if "rules" in report.errors and evidence.inputs["rules"].isdigit():
            return checked.unchecked(report.errors["rules"], "unknown_rules")
        if medium.is_complete_record:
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
            return checked.unchecked(_listed(errors))
        if (
            checked.report
            and checked.scheme
            and (medium.is_headed or evidence.pay_guess or evidence.seed_guess)
        ):
            why = self.meanings.excuse(evidence, checked.scheme, checked.values, report)
            return checked.unchecked(why, "unsure_column") if why else checked
        return checked

    def as_it_stands(self, evidence: Evidence, **changes: str) -> Checked:
        budget.check()
        if changes:
            evidence = replace(evidence, inputs=evidence.inputs | changes)
        remark, key = evidence.remark, (evidence.operator, evidence.game)
        if remark and remark.level == "gap":
            return Checked(evidence, _position(evidence), remark=remark)
        if (reader := self.readers.get(key)) is None:
            try:
                reader = self.readers[key] = _Reader(operator_named(key[0]).scheme(key[1]))
            except Refusal as refusal:
                return _unknown(evidence, refusal)
        values, errors = reader.read(evidence)
        unread: dict[str, str] = {}
        if errors and (rest := _without(evidence, reader.scheme, errors)):
            unread, (values, errors) = errors, reader.read(rest)
        if errors:
            return Checked(evidence, values, reader.scheme, Report(errors=errors), remark)
        is_secret = values.get("server_seed", "") is None and not values.get("table")
        if is_secret and (seed := self._seed(reader.scheme, values)):
            evidence = replace(evidence, inputs=evidence.inputs | {"server_seed": seed})
            try:
                values["server_seed"] = reader["server_seed", seed][1]
            except Refusal:
                return self.as_it_stands(evidence)
        if self.seeds:
            self.seeds_met.update(map(values.get, ("server_seed", "commitment", "client_seed")))
        if "count" in values:
            values["count"] = None  # further draws are only for showing, on the round's own page
        report = reader.scheme.judge(values, self.walker)
        self.walker.marks.clear()  # they are the walks of that round
        if unread and not report.obstacle:
            why = saving_damage.damage(evidence, report, set(unread)) or _listed(unread)
            report.obstacle = Message("damaged", "This bet is checked only in part. {why}", why=why)
        return Checked(evidence, values, reader.scheme, report, remark, unread)

    def _seed(self, scheme: Scheme, values: Values) -> str | None:
        """The revealed seed behind the commitment, in whatever way this operator commits."""
        commitment, seeds = str(values["commitment"]), self.seeds
        if not seeds or commitment in seeds:
            return seeds.get(commitment)
        if (key := (scheme, values.get("salt"))) not in self.committed:
            if len(self.committed) >= _MOST_WAYS:
                self.committed.clear()
            way = scheme.committed_by(values) if scheme.is_on_pair else OF_BYTES
            self.committed[key] = found = {}
            for seed in seeds.values():
                budget.check()
                with suppress(ValueError, Refusal):  # it has not the form of this operator's seeds
                    found[way.digest(seed)] = seed
        return self.committed[key].get(commitment)

    def _without_seed(self, checked: Checked, why: str) -> Checked:
        """A round with other text in place of its seed."""
        evidence = checked.evidence
        if evidence.origin.medium.is_complete_record:
            wrong = Message("malformed_seed", "The house's own record holds no valid server seed.")
            return replace(checked, report=None, remark=Remark("failure", "commitment", wrong))
        if checked.values["commitment"] and (repaired := self._repaired(checked)):
            return repaired
        damage = saving_damage.damage(evidence, Report(), {"server_seed"})
        if not checked.values["commitment"]:
            return checked.unchecked(damage or why)
        # As with an empty cell, a seed that was given beside the history is looked up.
        again = self.as_it_stands(evidence, server_seed="")
        if damage and again.values["server_seed"] is None:
            return again.unchecked(damage)
        return self.check(again.evidence)

    def _repaired(self, checked: Checked) -> Checked | None:
        """The round with a miscopied server seed put right, where the hash proves it."""
        assert checked.scheme is not None
        way, commitment = checked.scheme.committed_by(checked.values), checked.values["commitment"]
        for repair in repairs.server_repairs(checked.evidence.inputs["server_seed"]):
            if way.is_of(repair.text, commitment):
                again = self.as_it_stands(checked.evidence, server_seed=repair.text)
                return self.check(again.evidence)
        return None

    def _after_saving(self, checked: Checked) -> Checked:
        """A row that failed, unless what a spreadsheet does to one row explains it."""
        evidence, scheme, report = checked.evidence, checked.scheme, checked.report
        assert scheme is not None
        assert report is not None
        report.show_working()
        if saving_damage.is_cut(evidence, report):
            raise CutShort
        read = {each.name for each in scheme.accepted} - checked.unread.keys()
        why = saving_damage.damage(evidence, report, read)
        if "client_seed" in report.errors:
            why = why or saving_damage.may_change(
                evidence.inputs.get("client_seed", ""), evidence.origin.medium
            )
        why = why or self._rescaled(evidence)
        return checked.unchecked(why) if why else checked

    def _rescaled(self, evidence: Evidence) -> str:
        for changes in _other_scales(evidence):
            other = Evidence.of(evidence.operator, evidence.game, evidence.parameters | changes)
            report, (name, meant) = self.as_it_stands(other).report, next(iter(changes.items()))
            check = "outcomes" if name == "claimed" else "payout"
            if report and report.result_of(check) and not report.failures:
                return Message(
                    "in_thousands",
                    "`{name}` reads {text}, and the bet fits only if that means {whole}. If it does, write it so.",
                    name=name,
                    text=quoted(evidence.parameters[name]),
                    whole=meant,
                )
        return ""


def _position(evidence: Evidence) -> Values:
    """Of a round that is not checked, and may still use up a nonce."""
    return read_all([each for each in _POSITION if each.name in evidence.inputs], evidence.inputs)[
        0
    ]


def _other_scales(evidence: Evidence) -> Iterator[dict[str, str]]:
    """Much of Europe writes a thousand as 1.000, and a workbook keeps 49.5% as 0.495."""
    row = evidence.parameters
    for name in ("stake", "payout"):
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", row.get(name, "")):
            yield {name: row[name].replace(".", "")}
    shares = {
        name: f"{Decimal(row[name]).scaleb(2):f}"
        for name in ("claimed", "target")
        if evidence.game == "dice" and re.fullmatch(r"0(\.[0-9]{1,8})?|1", row.get(name, ""))
    }
    yield from ({name: percent} for name, percent in shares.items())
    if len(shares) > 1:
        yield shares


def _without(evidence: Evidence, scheme: Scheme, unread: Collection[str]) -> Evidence | None:
    """Less these values and the claims that need them. None if the draw itself needs one."""
    spare = {*CLAIMS, "stake", *scheme.pay_choices} - {f.name for f in scheme.accepted if f.default}
    if evidence.origin.medium.is_complete_record or not spare.issuperset(unread):
        return None
    lost = {*unread, *(["payout"] if "stake" in unread else [])}
    if lost - {"claimed", "stake", "payout", "multiplier"}:  # a choice, or how the bet ended
        lost |= CLAIMS.keys() - {"claimed"}
    rest = {name: text for name, text in evidence.parameters.items() if name not in lost}
    return Evidence.of(evidence.operator, evidence.game, rest)


def _listed(errors: Mapping[str, str]) -> Message:
    return joined(*(phrase("`{name}`: {why}", name=name, why=why) for name, why in errors.items()))


def _unknown(evidence: Evidence, refusal: Refusal) -> Checked:
    checked = Checked(evidence, _position(evidence), remark=evidence.remark)
    why = Message(
        "unknown_game",
        "{operator}, {game}: {why}",
        operator=quoted(evidence.operator),
        game=quoted(evidence.game),
        why=refusal.message,
    )
    code = "unknown_rules" if evidence.origin.medium.is_complete_record else why.code
    return checked if checked.remark else checked.unchecked(why, code)
