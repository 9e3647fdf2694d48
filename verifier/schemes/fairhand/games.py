"""A seed-pair game checked by replaying it through its `rules.py`."""

import hmac
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from games.fair import stream
from games.fair.amounts import Figure, chips_text, hundredths_text, multiplier_text
from games.fair.fields import Field, Values
from games.fair.instant import Instant
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal, quoted
from games.fair.rules import Bet, Replay, Rules, State, Terms, explain_payout
from verifier.chains.crash import leading_rows
from verifier.engine import claims, inputs, shell
from verifier.engine.pairs import PairScheme
from verifier.engine.pay import Call
from verifier.engine.report import Report, Step
from verifier.engine.risks import RiskTaken
from verifier.engine.scheme import Strength
from verifier.schemes.fairhand import risks, settling

DRAWS_BY_DEFAULT = 5

_CHOICES = {"moves": phrase("moves"), "target": phrase("target"), "side": phrase("side")}
_MOVES_HOLD = Message("moves", "Every move was open when it was made.")


class HouseGame(PairScheme):
    def __init__(self, rules: Rules, evidence: str, strength: Strength = "") -> None:
        self.rules, self.game, self.name = rules, rules.slug, rules.name
        self.evidence, self.strength = evidence, strength
        if rules.faces:
            claimed = claims.field(claims.faces(rules.faces), ",".join(rules.faces[:2]))
        else:
            claimed = claims.field(claims.number, "2.31")
        about = phrase("In order, from: {moves}", moves=", ".join(rules.all_moves))
        moves = Field("moves", phrase("Moves"), self._moves, about, shown_as="terms")
        edge = replace(settling.EDGE, default=hundredths_text(rules.default_edge))
        stake, *ending = settling.FIELDS
        terms = (edge, settling.MAX_PROFIT, settling.version_field(rules.at))
        self.wager_fields = (*rules.params, stake, *terms)
        self.fields = (
            inputs.SERVER_SEED,
            inputs.COMMITMENT,
            inputs.CLIENT_SEED,
            inputs.NONCE,
            claimed,
            *([moves] if rules.all_moves else []),
            *self.wager_fields,
            *ending,
            *([inputs.COUNT] if rules.all_moves else []),
            inputs.ROUNDS,
        )

    def _moves(self, text: str) -> list[str]:
        moves, known = inputs.words(text.lower()), self.rules.all_moves
        for move in moves:
            if move not in known:
                raise Refusal.of(
                    "not_a_move",
                    "{move} is not a move. Use: {known}.",
                    move=quoted(move),
                    known=", ".join(known),
                )
        return moves

    def _lacking(self, rules: Rules, values: Values) -> str:
        """The input without which there is no round to replay, but only draws to list."""
        if rules.all_moves and not (values["moves"] or values["status"] in ("open", "void")):
            return "moves"
        for field in rules.params:
            if not values[field.name]:
                return field.name
        return ""

    def bet(self, rules: Rules, values: Values) -> Bet:
        return Bet(
            values["stake"], terms_in(values), {f.name: values[f.name] for f in rules.params}
        )

    def _replay(self, rules: Rules, values: Values, draw: stream.Draw) -> Replay:
        return rules.replay(self.bet(rules, values), values.get("moves") or (), draw)

    def derive(self, values: Values, report: Report) -> None:
        rules, claimed = self.rules.at(values["rules"]), values["claimed"]
        report.working.append(lambda report: _show_draws(report, rules, values))
        if lacking := self._lacking(rules, values):
            why = Message(
                "choice_needed",
                "Give the {name} too: the payout depends on it.",
                name=_CHOICES.get(lacking, lacking),
            )
            if values["payout"] is not None:
                raise Refusal(why, lacking)
            report.outcomes = self.outcomes_at(values, values["nonce"])
            claims.check_claim(report, claimed, report.outcomes[: len(claimed or ())])
            report.unchecked = {n: why for n in ("status", "multiplier") if values[n] is not None}
            return
        draw = stream.draws(values["server_seed"], values["client_seed"], values["nonce"])
        replay = self._replay(rules, values, draw)
        state = replay.state
        report.outcomes, report.expected = list(state.outcomes), rules.expected(state)
        claims.check_claim(report, claimed, report.outcomes)
        if values.get("moves"):
            report.check(
                "moves", not replay.refusal, _MOVES_HOLD, replay.refusal and _not_open(replay)
            )
        settling.check(report, values, state.status, state.multiplier, state.payout)
        report.working.append(lambda report: _show_pay(report, rules, state))

    def take_as_told(self, values: Values, report: Report) -> None:
        rules, told = self.rules.at(values["rules"]), values["claimed"] or ()
        if all(values[field.name] for field in rules.params):
            rules.start(self.bet(rules, values), lambda _: 0)  # terms are refused whatever is drawn
        with suppress(LookupError, ValueError):
            if not self._lacking(rules, values):
                replay = self._replay(rules, values, lambda n: stream.showing(rules.faces, told[n]))
                report.expected = rules.expected(replay.state)

    def draw_count(self, values: Values) -> int:
        if not self.rules.all_moves:
            return 1
        return max(values["count"] or 0, len(values["claimed"] or ())) or DRAWS_BY_DEFAULT

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        rules = self.rules.at(values["rules"])
        terms = terms_in(values)
        draw = stream.draws(values["server_seed"], values["client_seed"], nonce)
        return [rules.outcome(draw(cursor), terms) for cursor in range(self.draw_count(values))]

    def by_nonce(self, values: Values) -> Callable[[int], str]:
        outcome, terms = self.rules.at(values["rules"]).outcome, terms_in(values)
        draw = stream.of_pair(values["server_seed"], values["client_seed"])
        if len(cursors := range(self.draw_count(values))) == 1:
            return lambda nonce: outcome(draw(nonce, 0), terms)
        return lambda nonce: ",".join([outcome(draw(nonce, each), terms) for each in cursors])

    def calls(self, outcomes: list[str], values: Values) -> Iterator[Call]:
        rules = self.rules.at(values["rules"])
        if not self._lacking(rules, values):
            draw = stream.draws(values["server_seed"], values["client_seed"], values["nonce"])
            replay = self._replay(rules, values, draw)
            yield from risks.as_calls(risks.taken(rules, replay, values.get("moves") or ()))

    def risks_as_told(self, values: Values) -> Sequence[RiskTaken]:
        """Of a round that has been priced. Its record tells enough, so its seed may be secret."""
        rules, told = self.rules.at(values["rules"]), values["claimed"] or ()
        if isinstance(rules, Instant):
            return [risks.of_instant(rules, self.bet(rules, values), not values["payout"])]
        with suppress(LookupError, ValueError, Refusal):  # it does not tell every outcome
            replay = self._replay(rules, values, lambda n: stream.showing(rules.faces, told[n]))
            return () if replay.refusal else risks.taken(rules, replay, values.get("moves") or ())
        return ()

    def chance(self, values: Values) -> Fraction:
        if self.rules.faces:
            return Fraction(1, len(self.rules.faces)) ** len(values["claimed"])
        if self.game == "limbo":
            return claims.multiplier_chance(values["claimed"][0])
        return Fraction(1, self.rules.sides)


def terms_in(values: Values) -> Terms:
    return Terms(values["edge"], values["max_profit"], values["rules"])


def _not_open(replay: Replay) -> Message:
    which = Message(
        "move_not_open",
        "Move {number} cannot have been made with these seeds.",
        number=replay.played + 1,
    )
    return joined(which, replay.refusal)


def _show_draws(report: Report, rules: Rules, values: Values) -> None:
    key = values["server_seed"]
    terms = terms_in(values)
    for cursor in range(max(values.get("count") or 0, len(report.outcomes))):
        message = stream.message(values["client_seed"], values["nonce"], cursor)
        digest = hmac.digest(key.encode(), message.encode(), "sha256")
        h = stream.leading(digest)
        outcome = rules.outcome(h, terms)
        rows = [
            (phrase("message"), message),
            ("HMAC-SHA256", digest.hex()),
            *leading_rows(digest),
            (phrase("outcome"), joined(rules.explain_draw(h, terms), Figure(outcome), by=" → ")),
        ]
        title = phrase("Draw {cursor}: {outcome}", cursor=cursor, outcome=Figure(outcome))
        report.steps.append(Step(title, rows, shell.hmac_line(key, message)))


def _show_pay(report: Report, rules: Rules, state: State) -> None:
    report.multiplier = multiplier_text(state.multiplier)
    report.payout = None if state.payout is None else chips_text(state.payout)
    report.extra["status"] = state.status
    lines = enumerate(rules.explain_multiplier(state), 1)
    rows: list[tuple[str, str]] = [(phrase("step {n}", n=n), line) for n, line in lines]
    if state.status == "lost":
        rows.append((phrase("payout"), phrase("the round was lost, which pays 0.00")))
    else:
        label = phrase("payout") if state.status == "won" else phrase("still open at")
        rows.append((label, explain_payout(state.bet, state.multiplier)))
    report.steps.append(
        Step(phrase("The multiplier"), [(name, _arithmetic(line)) for name, line in rows])
    )


def _arithmetic(line: str) -> Message:
    """A line of the rules' own that is no message is arithmetic, so it takes the reader's marks."""
    return line if isinstance(line, Message) else joined(Figure(line))
