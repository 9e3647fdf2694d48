"""A round's hash with no operator named: find its chain, and hand over to that chain's game."""

from dataclasses import replace

from games.fair.fields import Values
from games.fair.messages import Message, phrase
from verifier.chains import bets, crash
from verifier.chains.checkpoints import locate
from verifier.chains.eras import game_at
from verifier.chains.placing import unplaced
from verifier.engine import inputs, pay
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.schemes._any_pair import AnyOperator
from verifier.schemes._registry import OPERATORS

UNLISTED = Hint(
    Message(
        "unlisted", "Many casinos copy a common recipe, and with their salt you can try each one."
    ),
    {"operator": "custom"},
)
# Kept as text, for the game to read once it is found.
_BET = tuple(
    replace(field, parse=str, advanced=True) for field in (bets.TARGET, bets.CASHED_AT, *pay.FIELDS)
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
        *_BET,
        inputs.ROUNDS,
    )

    def check(self, values: Values, walker: Walker) -> Report:
        given = {field.name: str(values[field.name] or "") for field in self.fields}
        given["claimed"] = ",".join(values["claimed"] or ())
        if ours := walker.house_round(values["hash"]):
            slug, scheme = "fairhand", OPERATORS["fairhand"].scheme("crash")
            bet = {field.name for field in _BET}  # the round's own page checks a bet of ours
            given = {name: text for name, text in given.items() if text and name not in bet} | ours
        elif place := locate(values["hash"], walker):
            slug, scheme = place.operator, game_at(OPERATORS[place.operator], place)
        else:
            hints = [UNLISTED] if values["salt"] else []
            return Report(
                obstacle=unplaced(walker), hints=hints, extra={"operator": None, "round": None}
            )
        report = scheme.verify(given, walker)
        for name in ("salt", "round"):
            if ours and values[name] and str(values[name]) != ours[name]:
                wrong = Message(
                    "not_ours",
                    "This is a round of this house, whose `{name}` is {true!s} and not the one given.",
                    name=name,
                    true=ours[name],
                )
                report.check(name, False, "", wrong)
        known = (
            {"recipe": phrase("Fairhand, chain table"), "round": int(ours["round"])} if ours else {}
        )
        report.extra = {
            "operator": slug,
            "game": scheme.game,
            "evidence": scheme.evidence,
            **known,
            **report.extra,
        }
        return report


OPERATOR = AnyOperator(
    "any",
    phrase("Any operator"),
    phrase(
        "One round's hash is enough to find the operator, the era and the round, on the chains that we know."
    ),
    [AnyCrash()],
)
