"""As much of a verdict as can be given before the operator and the game are known."""

from dataclasses import replace

from games.fair.fields import read_all
from games.fair.messages import Message, phrase
from verifier.diagnosis.pairs import FITS, SWAPPED, repaired
from verifier.diagnosis.repairs import Repair, repairs
from verifier.engine import claims, commitments, inputs, pairs
from verifier.engine.report import Hint, Report
from verifier.intake.paste.hashing import hashed_as
from verifier.intake.paste.paste import Paste
from verifier.schemes._any_pair import BEYOND_LUCK
from verifier.verify import NO_CAUSE

FIELDS = (
    inputs.SERVER_SEED,
    inputs.COMMITMENT,
    replace(inputs.CLIENT_SEED, required=False),
    replace(inputs.NONCE, required=False),
    claims.field(inputs.words, phrase("68.70, or QH,2S")),
)
_WANTED = {
    "operator": Message("required", "Choose the operator: each has its own recipe."),
    "game": Message("required", "Choose the game."),
    "client_seed": Message("required", "Add the client seed."),
    "nonce": Message("required", "Add the nonce."),
}
_NO_SEED = Message(
    "seed_needed", "Add the server seed. Rotating your seeds at the house reveals it."
)
_NO_READING = Message(
    "no_reading",
    "No reading of these values gives the result shown. That accuses no one, since we had to guess "
    "what they are. Correct what was read, and check again.",
)
_COULD_BE_LUCK = Message(
    "could_be_luck", "The fit could be luck. Confirm what was read, and check again."
)


def qualify(report: Report, paste: Paste) -> None:
    """A guessed reading accuses no one, and passes only where its fit is beyond luck."""
    if (
        paste.guessed & {"operator", "client_seed", "nonce"}
        and report.result_of("outcomes") is False
    ):
        report.checks = [check for check in report.checks if check.name == "commitment"]
        report.obstacle = report.unchecked["claimed"] = _NO_READING
        report.hints, report.notes = [], []
    if paste.luck is not None:
        report.extra["luck"] = str(paste.luck)
        if paste.luck >= BEYOND_LUCK:
            report.wanted["reading"] = _COULD_BE_LUCK


def check(paste: Paste) -> Report:
    values, errors = read_all(FIELDS, paste.inputs)
    report = Report(errors=errors | paste.errors, obstacle=paste.obstacle)
    if report.errors:
        return report
    known = {**values, "operator": paste.operator or None, "game": paste.game or None}
    report.wanted = {
        name: why for name, why in _WANTED.items() if known[name] is None and not paste.lacking
    }
    report.wanted |= paste.lacking
    seed, commitment = values["server_seed"], values["commitment"]
    if seed is None:
        report.wanted["server_seed"] = _NO_SEED
        report.obstacle = paste.obstacle or (pairs.STILL_SECRET if commitment else _NO_SEED)
        return report
    way = (commitment and hashed_as(seed, commitment)) or commitments.OF_TEXT
    if way is commitments.OF_BYTES:
        report.notes.append(
            Message(
                "hashed_as_bytes",
                "The seed was hashed as bytes, as Duel does, rather than as text.",
            )
        )
    way.check(report, seed, commitment, values["client_seed"] or "")
    report.show_working()
    if report.failures:
        report.hints = _hints(seed, commitment, values["client_seed"] or "")
        report.notes += [] if report.hints else [NO_CAUSE]
    return report


def _hints(seed: str, commitment: str, client_seed: str) -> list[Hint]:
    if hashed_as(client_seed, commitment):
        return [Hint(SWAPPED, {"server_seed": client_seed, "client_seed": seed}, is_sure=True)]
    for fixed in repairs(seed):
        if hashed_as(fixed.text, commitment):
            return [repaired(fixed, Repair(client_seed), FITS, is_sure=True)]
    return []
