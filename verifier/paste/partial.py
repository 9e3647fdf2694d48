"""As much of a verdict as can be given before the operator and the game are known."""

from dataclasses import replace

from games.fair.fields import Field, read_all
from verifier.diagnosis.pairs import HASH_AS_SEED, SWAPPED, repair
from verifier.diagnosis.tidying import Tidied, tidied
from verifier.engine import inputs, pairs, shell
from verifier.engine.report import Hint, Report, Step
from verifier.paste.hashing import hashed_as
from verifier.paste.paste import Paste

FIELDS = (
    inputs.SERVER_SEED,
    inputs.COMMITMENT,
    replace(inputs.CLIENT_SEED, required=False),
    replace(inputs.NONCE, required=False),
    Field("claimed", "Result you were shown", inputs.seed, "For example 68.70, or QH,2S"),
)
_WANTED = {
    "operator": "Choose the operator: each has its own recipe.",
    "game": "Choose the game.",
    "client_seed": "Add the client seed.",
    "nonce": "Add the nonce.",
}
_NO_SEED = "Add the server seed. Rotating your seeds at the house reveals it."


def check(paste: Paste) -> Report:
    values, errors = read_all(FIELDS, paste.inputs)
    report = Report(errors=errors | paste.errors, obstacle=paste.obstacle)
    if report.errors:
        return report
    known = {**values, "operator": paste.operator or None, "game": paste.game or None}
    report.wanted = {name: why for name, why in _WANTED.items() if known[name] is None}
    seed, commitment = values["server_seed"], values["commitment"]
    if seed is None:
        report.wanted["server_seed"] = _NO_SEED
        report.obstacle = paste.obstacle or (pairs.STILL_SECRET if commitment else _NO_SEED)
        return report
    hashing = pairs.text_commitment(seed)
    if commitment and hashed_as(seed, commitment) == "bytes":
        rows = [("SHA-256 of the server seed's bytes", commitment)]
        hashing = Step("The commitment", rows, shell.hash_line(bytes.fromhex(seed)))
        report.notes.append("The seed was hashed as bytes, as Duel does, rather than as text.")
    pairs.check_commitment(report, hashing, commitment)
    if report.failures:
        report.hints = _hints(seed, commitment, values["client_seed"] or "")
    return report


def _hints(seed: str, commitment: str, client_seed: str) -> list[Hint]:
    if inputs.as_hash(seed) == commitment:
        return [Hint(HASH_AS_SEED)]
    if hashed_as(client_seed, commitment):
        return [Hint(SWAPPED, {"server_seed": client_seed, "client_seed": seed})]
    for fixed in tidied(seed):
        if hashed_as(fixed.text, commitment):
            return [repair(fixed, Tidied(client_seed, ()), "it fits.")]
    return []
