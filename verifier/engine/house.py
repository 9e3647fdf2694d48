"""A seed-pair game checked by replaying it through its `rules.py`."""

import hmac
from fractions import Fraction

from games.fair import parsing, stream
from games.fair.amounts import chips_text, hundredths_text, multiplier_text, rounded
from games.fair.fields import Field, Values, whole
from games.fair.refusal import Refusal, quoted
from games.fair.rules import DEFAULT_MAX_PROFIT, Bet, Rules, State, Terms, explain_payout
from verifier.engine import claims, inputs, shell
from verifier.engine.pairs import PairScheme, pair_fields
from verifier.engine.report import Report, Step

DRAWS_BY_DEFAULT = 5

STAKE = Field("stake", "Stake", parsing.stake, default="1.00", numeric=True)
PAYOUT = Field("payout", "Payout you received", parsing.chips, numeric=True)
MAX_PROFIT = Field(
    "max_profit",
    "Max profit",
    parsing.max_profit,
    default=chips_text(DEFAULT_MAX_PROFIT),
    numeric=True,
    advanced=True,
)


class HouseGame(PairScheme):
    def __init__(self, rules: Rules, evidence: str) -> None:
        self.rules, self.game, self.name, self.evidence = rules, rules.slug, rules.name, evidence
        if rules.faces:
            claimed = claims.field(claims.faces(rules.faces), ",".join(rules.faces[:2]))
        else:
            claimed = claims.field(claims.number, "2.31")
        moves = Field(
            "moves", "Moves", self._moves, f"In order, from: {', '.join(rules.all_moves)}"
        )
        edge = hundredths_text(rules.default_edge)
        self.fields = pair_fields(
            claimed,
            *([moves] if rules.all_moves else []),
            *rules.params,
            STAKE,
            PAYOUT,
            Field(
                "edge", "Edge in percent", parsing.edge, default=edge, numeric=True, advanced=True
            ),
            MAX_PROFIT,
            whole("rules", "Rules version", 1, 999, default="1", advanced=True),
            *([inputs.COUNT] if rules.all_moves else []),
        )

    def _moves(self, text: str) -> list[str]:
        moves = inputs.words(text.lower())
        for move in moves:
            if move not in self.rules.all_moves:
                known = ", ".join(self.rules.all_moves)
                raise Refusal(f"{quoted(move)} is not a move. Use: {known}.")
        return moves

    def _replays(self, values: Values) -> bool:
        """Whether there is a round to replay, rather than only draws to list."""
        if self.rules.all_moves:
            return bool(values["moves"])
        return all(values[field.name] for field in self.rules.params)

    def derive(self, values: Values, report: Report) -> None:
        rules = self.rules.at(values["rules"])
        terms = _terms(values)
        draw = stream.draws(values["server_seed"], values["client_seed"], values["nonce"])
        count = values.get("count") or 0
        working = []
        if self._replays(values):
            bet = Bet(values["stake"], terms, {f.name: values[f.name] for f in rules.params})
            state = self._replay(rules, bet, draw, values, report)
            report.outcomes = list(state.outcomes)
            working = [_arithmetic(rules, state)]
        elif values["payout"] is not None:
            needed = (
                "moves"
                if rules.all_moves
                else next(f.name for f in rules.params if not values[f.name])
            )
            raise Refusal(f"Give the {needed} too: the payout depends on it.", needed)
        else:
            report.outcomes = self.outcomes_at(values, values["nonce"])
        cursors = range(max(count, len(report.outcomes)))
        report.steps += [*(_draw_step(rules, terms, values, c) for c in cursors), *working]

    def draw_count(self, values: Values) -> int:
        if not self.rules.all_moves:
            return 1
        return max(values["count"] or 0, len(values["claimed"] or ())) or DRAWS_BY_DEFAULT

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        rules, terms = self.rules.at(values["rules"]), _terms(values)
        draw = stream.draws(values["server_seed"], values["client_seed"], nonce)
        return [rules.outcome(draw(cursor), terms) for cursor in range(self.draw_count(values))]

    def chance(self, values: Values) -> Fraction:
        if self.rules.faces:
            return Fraction(1, len(self.rules.faces)) ** len(values["claimed"])
        if self.game == "limbo":
            return claims.multiplier_chance(values["claimed"][0])
        return Fraction(1, self.rules.sides)

    def shown(self, values: Values, report: Report) -> list[str]:
        return (
            report.outcomes if self._replays(values) else report.outcomes[: len(values["claimed"])]
        )

    def _replay(
        self, rules: Rules, bet: Bet, draw: stream.Draw, values: Values, report: Report
    ) -> State:
        moves = values.get("moves") or []
        replay = rules.replay(bet, moves, draw)
        state = replay.state
        if moves:
            report.check(
                "moves",
                not replay.refusal,
                "Every move was open when it was made.",
                f"Move {replay.played + 1} cannot have been made with these seeds. {replay.refusal}",
            )
        report.multiplier = multiplier_text(state.multiplier)
        report.payout = None if state.payout is None else chips_text(state.payout)
        report.extra["status"] = state.status
        if values["payout"] is not None:
            paid = chips_text(values["payout"])
            due = f"The rules pay {report.payout} on a stake of {chips_text(bet.stake)}"
            if state.payout is None:
                due = "These moves leave the round open (is a last “cashout” missing?)"
            ok = values["payout"] == state.payout
            report.check("payout", ok, f"{due}, as was paid.", f"{due}, but {paid} was paid.")
        return state


def _terms(values: Values) -> Terms:
    return Terms(values["edge"], values["max_profit"], values["rules"])


def _draw_step(rules: Rules, terms: Terms, values: Values, cursor: int) -> Step:
    key = values["server_seed"]
    message = stream.message(values["client_seed"], values["nonce"], cursor)
    digest = hmac.digest(key.encode(), message.encode(), "sha256")
    h = stream.leading(digest)
    outcome = rules.outcome(h, terms)
    rows = [
        ("message", message),
        ("HMAC-SHA256", digest.hex()),
        ("first 13 digits", f"{h:013x} = {h}"),
        ("fraction", f"{h} / 2^52 ≈ {rounded(Fraction(h, stream.SPAN), 10)}"),
        ("outcome", f"{rules.explain_draw(h, terms)} → {outcome}"),
    ]
    return Step(f"Draw {cursor}: {outcome}", rows, shell.hmac_line(key, message))


def _arithmetic(rules: Rules, state: State) -> Step:
    rows = [(f"step {n}", line) for n, line in enumerate(rules.explain_multiplier(state), 1)]
    if state.status == "lost":
        rows.append(("payout", "the round was lost, which pays 0.00"))
    else:
        label = "payout" if state.status == "won" else "still open at"
        rows.append((label, explain_payout(state.bet, state.multiplier)))
    return Step("The multiplier", rows)
