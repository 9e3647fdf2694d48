"""A crash hash with no operator named: find its chain, and hand over to that operator's scheme."""

from dataclasses import replace

from games.fair.fields import Values
from games.fair.messages import Message, phrase
from verifier.chains import crash
from verifier.chains.checkpoints import locate
from verifier.chains.eras import unplaced
from verifier.engine import inputs
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes._registry import OPERATORS

UNLISTED = Hint(
    Message(
        "unlisted", "Many casinos copy a common recipe, and with their salt you can try each one."
    ),
    {"operator": "custom"},
)


class AnyCrash(Scheme):
    game = "crash"
    name = phrase("Crash")
    evidence = phrase("That depends on whose hash it is, and is said once the hash is found.")
    fields = (
        replace(crash.HASH, required=True),
        crash.CLAIMED,
        crash.PREVIOUS_HASH,
        replace(crash.SALT, advanced=True, help=phrase("Only if the casino showed you one.")),
        crash.ROUND,
        inputs.ROUNDS,
    )

    def check(self, values: Values, walker: Walker) -> Report:
        given = {field.name: str(values[field.name] or "") for field in self.fields}
        given["claimed"] = ",".join(values["claimed"] or ())
        if ours := walker.house_round(values["hash"]):
            slug, given = "fairhand", {name: text for name, text in given.items() if text} | ours
        elif place := locate(values["hash"], walker):
            slug = place.chain.partition("-")[0]
        else:
            hints = [UNLISTED] if values["salt"] else []
            return Report(
                obstacle=unplaced(walker), hints=hints, extra={"operator": None, "round": None}
            )
        scheme = OPERATORS[slug].scheme("crash")
        report = scheme.verify(given, walker)
        for name in ("salt", "round"):
            if ours and values[name] and str(values[name]) != ours[name]:
                wrong = Message(
                    "not_ours",
                    "This is a round of this house, whose `{name}` is {true} and not the one given.",
                    name=name,
                    true=ours[name],
                )
                report.check(name, False, "", wrong)
        known = (
            {"recipe": phrase("Fairhand, chain table"), "round": int(ours["round"])} if ours else {}
        )
        report.extra = {"operator": slug, "evidence": scheme.evidence, **known, **report.extra}
        return report


OPERATOR = Operator(
    "any",
    phrase("Any operator"),
    phrase(
        "One round's hash is enough to find the operator, the era and the round, on the chains that we know."
    ),
    [AnyCrash()],
)
