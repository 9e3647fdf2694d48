"""As much of a verdict as can be given while a round cannot be drawn yet."""

from collections.abc import Mapping
from dataclasses import replace

from games.fair.fields import read_all
from games.fair.messages import Message, code_of, phrase
from verifier.diagnosis.pairs import FITS, SWAPPED, repaired
from verifier.diagnosis.repairs import Repair, repairs
from verifier.engine import claims, commitments, inputs, pairs, pay
from verifier.engine.answer import NOT_DRAWN
from verifier.engine.report import Hint, Report
from verifier.intake.paste import verdicts
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS
from verifier.views.questions import LEFT_OUT, PAID, WHICH

FIELDS = (
    inputs.SERVER_SEED,
    inputs.COMMITMENT,
    replace(inputs.CLIENT_SEED, required=False),
    replace(inputs.NONCE, required=False),
    claims.field(inputs.words, phrase("68.70, or QH,2S")),
)
_NO_SEED = Message(
    "seed_needed", "Add the server seed. Rotating your seeds at the house reveals it."
)
_OTHER_WAY = Message(
    "commitment_not_recognised",
    "The commitment is not the server seed's SHA-256. That alone accuses no one: casinos commit in "
    "different ways, and a value may be miscopied or of another pair.",
)


def qualify(report: Report, paste: Paste) -> Report:
    """What was left out or guessed accuses no one, and a guess passes only beyond luck."""
    if report.errors and all(code_of(why) in LEFT_OUT for why in report.errors.values()):
        report = _short_of(report.errors, paste)
    if report.result_of("payout") is False and report.payout != "0.00":
        _doubt_default_stake(report, paste)
    verdicts.qualify(report, paste)
    return report


def _short_of(lacking: dict[str, str], paste: Paste) -> Report:
    """What can be said without these: the result if only the pay needs them, or else the seed."""
    unpaid = {name: text for name, text in paste.inputs.items() if name not in PAID}
    report = OPERATORS[paste.operator].scheme(paste.game).verify(unpaid)
    if report.errors:
        report = Report() if "hash" in paste.inputs else of_the_seed(paste.inputs)
    report.wanted |= lacking
    report.game, report.house = paste.game, OPERATORS[paste.operator].name
    if not report.outcomes:
        report.obstacle = report.obstacle or NOT_DRAWN  # so it is not called computed
    return report


def _doubt_default_stake(report: Report, paste: Paste) -> None:
    """An address may leave out a stake of 1.00. A paste without one just does not say."""
    if not paste.inputs.get("stake") and len(report.failures) == 1:
        report.checks = [check for check in report.checks if check.ok]
        report.unchecked["payout"] = pay.depends_on(pay.STAKE)
        report.payout, report.hints, report.notes = None, [], []


def check(paste: Paste) -> Report:
    """For a paste whose operator or game is not known."""
    report = of_the_seed(paste.inputs)
    report.wanted |= {name: why for name, why in WHICH.items() if not getattr(paste, name)}
    report.errors |= paste.errors
    report.obstacle = paste.obstacle or report.obstacle
    return Report(errors=report.errors) if report.errors else report


def of_the_seed(given: Mapping[str, str]) -> Report:
    """Only a game's own check can fail a commitment, since houses commit in different ways."""
    values, errors = read_all(FIELDS, given)
    if errors:
        return Report(errors=errors)
    seed, commitment, client_seed = (values[field.name] for field in FIELDS[:3])
    if seed is None:
        obstacle = pairs.STILL_SECRET if commitment else _NO_SEED
        return Report(wanted={"server_seed": _NO_SEED}, obstacle=obstacle)
    report, way = Report(), _hashed_as(seed, commitment) or commitments.OF_TEXT
    if way is commitments.OF_BYTES:
        report.notes.append(
            Message(
                "hashed_as_bytes",
                "The seed was hashed as bytes, as Duel does, rather than as text.",
            )
        )
    way.check(report, seed, commitment, client_seed or "")
    report.show_working()
    if report.failures:
        report.checks, report.obstacle = [], _OTHER_WAY
    if commitment and not report.checks:
        report.hints = _hints(seed, commitment, client_seed or "")
    return report


def _hashed_as(seed: str, commitment: str | None) -> commitments.Commitment | None:
    ways = (commitments.OF_TEXT, commitments.OF_BYTES)
    return next((way for way in ways if way.is_of(seed, commitment)), None)


def _hints(seed: str, commitment: str, client_seed: str) -> list[Hint]:
    if _hashed_as(client_seed, commitment):
        return [Hint(SWAPPED, {"server_seed": client_seed, "client_seed": seed})]
    for fixed in repairs(seed):
        if _hashed_as(fixed.text, commitment):
            return [repaired(fixed, Repair(client_seed), FITS, is_sure=False)]
    return []
