"""A game whose chain is known and whose formula is not: a hash can be placed, and no more."""

from games.fair.fields import Values
from games.fair.messages import Message, phrase
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainGame, Era
from verifier.chains.formulas import Draw
from verifier.engine.report import Report
from verifier.engine.walker import Walker

NO_FORMULA = Message(
    "no_formula",
    "We do not know this game's formula, so only the hash was checked, and never the result.",
)


class _Unknown(Draw):
    def outcomes(self, digest: bytes) -> list[str]:
        return []

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        return []


class Membership(ChainGame):
    game = "crash"
    name = phrase("Crash")

    def __init__(self, evidence: str, name: str, salt: str, chain: Chain) -> None:
        super().__init__(
            evidence, [Era("first", name, salt, _Unknown(), evidence, chain)], strength="weak"
        )
        self.fields = tuple(f for f in self.fields if f.name != "rounds")

    def check(self, values: Values, walker: Walker) -> Report:
        report, era = Report(unchecked={"claimed": NO_FORMULA}), self.eras[0]
        place = self._place(report, values, walker)
        report.extra |= {"era": era.slug, "recipe": era.name, "round": place and place.round}
        self._check_setting(report, values, place, era)
        self._tie(report, values, walker, place, era)
        return report
