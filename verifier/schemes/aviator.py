"""Spribe's Aviator, as players have reconstructed it."""

from games.fair.amounts import hundredths_text
from games.fair.fields import Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.engine import commitments, inputs
from verifier.engine.claims import check_claim
from verifier.engine.pairs import NO_SEED
from verifier.engine.report import Report
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker


class Aviator(Scheme):
    game = "crash"
    name = phrase("Crash")
    strength = "weak"
    evidence = Message(
        "rated",
        "Weak: Spribe publishes no mapping from the hash to the result. This one is a community "
        "reconstruction with a single third-party test, so a mismatch may be the recipe's fault.",
    )
    fields = (crash.SERVER_SEED, crash.CLIENT_SEEDS, inputs.COMMITMENT, crash.CLAIMED)

    def check(self, values: Values, walker: Walker) -> Report:
        if values["server_seed"] is None:
            if values["commitment"] is None:
                raise Refusal(NO_SEED, "server_seed")
            return Report(obstacle=crash.NOT_YET_SHOWN)
        if not values["client_seeds"]:
            raise Refusal.of(
                "required",
                "Enter the first three players' seeds, separated by commas.",
                "client_seeds",
            )
        report = Report()
        seed, commitment = values["server_seed"], values["commitment"]
        if not commitments.OF_TEXT.check(report, seed, commitment, form=self.seed_form):
            return report
        point = crash.crowd_point(report, values["server_seed"], values["client_seeds"])
        report.outcomes = [hundredths_text(point)]
        check_claim(report, values["claimed"], report.outcomes)
        return report


OPERATOR = Operator(
    "aviator",
    "Aviator",
    phrase(
        "Tap a finished round's multiplier for the server seed and three players' seeds. The commitment "
        "is in the fairness settings, and only before the round: note it first."
    ),
    [Aviator()],
)
