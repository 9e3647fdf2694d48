"""All that a paste still lacks for a final verdict, so that it can be asked for in one go."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.urls import reverse

from games.fair.fields import Field
from games.fair.messages import Message, code_of, joined, lowered, phrase
from games.ui.forms import Bound, bind
from verifier.engine import pay
from verifier.engine.answer import SEED_STILL_TO_GET
from verifier.engine.report import Report
from verifier.engine.scheme import Operator, Scheme
from verifier.schemes import OPERATORS

# An error of these kinds is about an input that is absent, and not about one that is wrong.
LEFT_OUT = ("required", "choice_needed")
_OF_A_ROUND = ("server_seed", "commitment", "client_seed", "client_seeds", "nonce", "claimed")
_OF_A_CHAIN = ("hash", "salt", "previous_hash", "claimed")
PAID = ("payout", "multiplier", "status")
_PLAYED = ("moves", "target", "side")  # the choices of a game whose rules are code, not a `Pay`
_TELLING = ("server_seed", "client_seed", "client_seeds", "nonce", "hash")
WHICH = {
    "operator": Message("required", "Choose the operator: each has its own recipe."),
    "game": Message("required", "Choose the game."),
}


class AskedField(NamedTuple):
    bound: Bound
    only_for: Sequence[str] = ()  # each as "stake/mines", where the operator or game is still open


@dataclass
class Asking:
    """The form inside an answer, for `templates/verifier/questions.html`."""

    operator: str
    game: str
    choices: list[tuple[Any, ...]]  # of the operator and the game, where those are open
    always: list[AskedField]
    by_game: list[AskedField]
    carried: list[tuple[str, str]]
    more_bets: Bound | None = None
    button: str = phrase("Check again")
    address: str = ""  # of the game's own page, where there is no paste to send back


def ask(report: Report, operator: str, game: str, given: Mapping[str, str]) -> list[AskedField]:
    """Adds to what the report wants, and gives the fields for it, but for the operator and game."""
    if report.verdict not in ("computed", "incomplete") and not report.is_untied:
        return []
    games = _candidates(operator, game, given)
    needs: dict[str, list[tuple[Operator, Scheme, Field]]] = {}
    for house, scheme in games:
        for field in _lacking(scheme, given, report):
            needs.setdefault(field.name, []).append((house, scheme, field))
    is_open = {"operator": operator not in OPERATORS.keys() - {"any"}, "game": not game}
    report.wanted = {n: why for n, why in WHICH.items() if is_open[n]} | report.wanted
    questions = []
    of_the_bet = [
        merged(each for *_, each in needing)
        for name, needing in needs.items()
        if len(games) == 1 and report.outcomes and name in _of_the_bet(games[0][1], given)
    ]
    if of_the_bet:
        why = pay.depends_on(*of_the_bet)
        report.wanted |= {field.name: why for field in of_the_bet}
    for name, needing in needs.items():
        field = merged(each for *_, each in needing)
        if name in (*_OF_A_ROUND, "stake") or len(needing) == len(games):
            only_for = []
            report.wanted.setdefault(name, report.unchecked.get(name) or adding(field))
        else:
            only_for = [f"{house.slug}/{scheme.game}" for house, scheme, _ in needing]
            names = dict.fromkeys(house.name if game else each.name for house, each, _ in needing)
            where = phrase("Only for {names}.", names=joined(*names, by=", "))
            field = replace(field, help=joined(where, field.help))
        questions.append(AskedField(bind([field], given, report.unchecked)[name], only_for))
    first = report.answer.needs
    return sorted(questions, key=lambda each: each.bound.field.name != first)


def on_its_page(
    report: Report, operator: str, game: str, given: Mapping[str, str]
) -> Asking | None:
    """The same questions on a game's own page, whose report says only what its address lacks."""
    fields = {field.name: field for field in OPERATORS[operator].scheme(game).accepted}
    if report.errors:
        wrong = [field for name, field in fields.items() if name in report.errors]
        asked = [AskedField(bound) for bound in bind(wrong, given, {}).values()]
    elif operator != "any":
        asked = ask(replace(report, wanted=dict(report.wanted)), operator, game, given)
    else:  # its fields are every house's, so only those that the report names are asked for
        named = [fields[name] for name in report.wanted if name in fields]
        asked = [AskedField(bound) for bound in bind(named, given, {}).values()]
    names = {each.bound.field.name for each in asked}
    carried = [(name, text) for name, text in given.items() if text and name not in names]
    address = reverse("verify-result", args=[operator, game])
    return Asking(operator, game, [], asked, [], carried, address=address) if asked else None


def by_game(given: Mapping[str, str], asked: Sequence[str]) -> list[AskedField]:
    """What some games need, besides those inputs, to be drawn."""
    unpaid = {name: text for name, text in given.items() if name not in PAID}
    every = ask(Report(), "", "", unpaid)
    return [each for each in every if each.only_for and each.bound.field.name not in asked]


def adding(field: Field) -> Message:
    return Message("required", "Add the {what}.", what=lowered(field.label))


def _candidates(
    operator: str, game: str, given: Mapping[str, str]
) -> list[tuple[Operator, Scheme]]:
    """The games that the round may be of."""
    house = OPERATORS.get(operator) if operator != "any" else None
    every = [(house, scheme) for scheme in house.schemes] if house else OPERATORS.games()
    named = [(owner, scheme) for owner, scheme in every if game in ("", scheme.game)]
    telling = {name for name in _TELLING if given.get(name)}
    return [each for each in named if telling <= {f.name for f in each[1].fields}] or named


def _lacking(scheme: Scheme, given: Mapping[str, str], report: Report) -> list[Field]:
    names = {field.name for field in scheme.fields}
    on_chain = "hash" in names and not given.get("server_seed")
    wanted = names & {*report.wanted}
    if wanted and not on_chain:
        wanted.add("client_seeds")  # a crowd's round is drawn without them too, to another result
    if not report.outcomes:  # the check stopped early, so it has not said all that it needs
        basic = _OF_A_CHAIN if on_chain else _OF_A_ROUND
        wanted |= {f.name for f in scheme.fields if f.name in basic and not f.advanced}
        wanted |= {field.name for field in scheme.fields if field.required}
        wanted |= {"salt"} if scheme.is_on_pair else set()  # that of a salted commitment
        wanted.add("beacon_round")  # without it a beacon's signature goes unchecked
    if any(given.get(name) and report.result_of(name) is None for name in PAID):
        wanted |= _of_the_bet(scheme, given)
    again = {name for name, why in report.unchecked.items() if code_of(why) == "too_few_decimals"}
    if code_of(report.obstacle) in SEED_STILL_TO_GET and not report.repair:
        again.add("server_seed")
    wanted = {name for name in wanted if not given.get(name)} | again
    return [field for field in scheme.fields if field.name in wanted]


def _of_the_bet(scheme: Scheme, given: Mapping[str, str]) -> set[str]:
    if not scheme.checks_pay:
        return set()
    choices = {field.name for field in scheme.pay.choices} if scheme.pay else {*_PLAYED}
    if given.get("cashed_at"):
        choices.discard("target")
    return choices | ({"stake"} if given.get("payout") else set())


def merged(fields: Iterable[Field]) -> Field:
    """One field for the games that have one of this name. It assumes no default."""
    first, *_ = alike = list(fields)
    choices = dict.fromkeys(choice for field in alike for choice in field.choices)
    return replace(
        first,
        default="",
        choices=tuple(choices) if all(field.choices for field in alike) else (),
        numeric=all(field.numeric for field in alike),
        shown_as=first.shown_as if len({field.shown_as for field in alike}) == 1 else "",
        help=first.help if len({field.help for field in alike}) == 1 else "",
    )
