"""A crash hash with no operator named: find its chain, and hand over to that operator's scheme."""

from dataclasses import replace

from games.fair.fields import Values
from verifier import schemes
from verifier.engine import crash, inputs
from verifier.engine.chain_crash import unplaced
from verifier.engine.checkpoints import locate
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker

UNLISTED = Hint(
    "Many casinos copy a common recipe, and with their salt you can try each one.",
    {"operator": "custom"},
)


class AnyCrash(Scheme):
    game = "crash"
    name = "Crash"
    evidence = "That depends on whose hash it is, and is said once the hash is found."
    fields = (
        replace(crash.HASH, required=True),
        crash.CLAIMED,
        crash.PREVIOUS_HASH,
        replace(crash.SALT, advanced=True, help="Only if the casino showed you one."),
        inputs.ROUNDS,
    )

    def check(self, values: Values, walker: Walker) -> Report:
        given = {name: str(value) for name, value in values.items() if value}
        given["claimed"] = ",".join(values["claimed"] or ())
        if ours := walker.house_round(values["hash"]):
            slug, given = "fairhand", ours | given
        elif place := locate(values["hash"], walker):
            slug = place.chain.partition("-")[0]
        else:
            nobody = {"operator": None, "round": None}
            return Report(
                obstacle=unplaced(walker), hints=[UNLISTED] if values["salt"] else [], extra=nobody
            )
        scheme = schemes.OPERATORS[slug].scheme("crash")
        report = scheme.verify(given, walker)
        known = {"recipe": "Fairhand, chain table", "round": int(ours["round"])} if ours else {}
        report.extra = {"operator": slug, "evidence": scheme.evidence, **known, **report.extra}
        return report


OPERATOR = Operator(
    "any",
    "Any operator",
    "One round's hash is enough to find the operator, the era and the round, on the chains that we know.",
    [AnyCrash()],
)
