"""A round of either of the house's crash tables, and a bet on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from games.crash import rules
from games.fair import parsing, stream
from games.fair.amounts import Figure, Point, as_multiplier, chips_text, hundredths_text
from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from games.fair.point import LOWEST_TARGET
from games.fair.refusal import Refusal
from verifier.chains import crash
from verifier.engine import commitments, inputs, shell
from verifier.engine.claims import check_claim
from verifier.engine.report import Report
from verifier.engine.rounds import Rounds, Row
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker
from verifier.schemes.fairhand import salts, settling


def _known(version: int) -> None:
    if version != rules.VERSION:
        raise Refusal.of(
            "unknown_rules", "This release knows no version {version} of crash.", version=version
        )


class HouseCrash(Scheme):
    game = "crash"
    name = phrase("Crash")
    strength = "strong"
    finding_codes = {"outcomes": "crash_point", "last_round": "chain", "salt_signature": "salt"}
    fields = (
        crash.HASH,
        crash.SALT,
        crash.PREVIOUS_HASH,
        crash.SERVER_SEED,
        crash.CLIENT_SEEDS,
        replace(
            inputs.COMMITMENT,
            help=phrase(
                "At the chain table, the terminating hash. At the crowd table, the hashed server seed."
            ),
        ),
        crash.CLAIMED,
        inputs.ROUNDS,
        *(
            replace(field, advanced=True)
            for field in (
                Field("table", phrase("Table"), choices=tuple(rules.TABLES)),
                crash.ROUND,
                whole("first_round", phrase("The chain's first round"), 1, inputs.MAX_NONCE),
                whole("last_round", phrase("The chain's last round"), 1, inputs.MAX_NONCE),
                *salts.FIELDS,
                Field("seed", phrase("Your own seed at the crowd table"), rules.crowd_seed),
                Field("target", phrase("Target"), parsing.point, numeric=True),
                Field("cashed_at", phrase("Cashed out at"), parsing.point, numeric=True),
                *settling.FIELDS,
                settling.EDGE,
                replace(settling.MAX_PROFIT, default=""),
                settling.version_field(_known),
            )
        ),
    )

    def __init__(self, evidence: str) -> None:
        self.evidence = evidence

    def check(self, values: Values, walker: Walker) -> Report:
        report, table = Report(), _table(values)
        _check_targets(values)
        if table:
            _check_terms(report, values, table)
        if values["hash"]:
            point = _chain_round(report, values, walker)
        elif values["server_seed"]:
            seed, commitment = values["server_seed"], values["commitment"]
            if not commitments.OF_TEXT.check(report, seed, commitment, form=self.seed_form):
                return report
            point = _crowd_round(report, values)
        elif values["status"] == "void":
            settling.check(report, values, "open", 0, None)
            if values["cashed_at"] is not None:
                paid = Message("void_cashed", "A bet that was cashed out cannot be called off.")
                report.check("cashed_at", False, "", paid)
            return report
        elif values["commitment"] or table:
            report.obstacle = crash.NOT_YET_SHOWN
            return report
        else:
            raise Refusal.of(
                "required", "Enter the round hash and salt, or the server seed.", "hash"
            )
        report.outcomes = [hundredths_text(point)]
        check_claim(report, values["claimed"], report.outcomes)
        if report.result_of("outcomes") is False and _may_lack_the_crowd(values):
            raise Refusal.of(
                "required",
                "Enter the first three players' seeds, separated by commas.",
                "client_seeds",
            )
        if values["hash"] and values["rounds"]:
            report.rounds = Rounds(crash.COLUMNS, partial(_earlier, values))
        if any(
            values[name] is not None for name in ("cashed_at", "status", "multiplier", "payout")
        ):
            _check_bet(report, values, point)
        return report


def _table(values: Values) -> rules.TableRules | None:
    if values["hash"] and values["server_seed"]:
        raise Refusal.of(
            "two_tables",
            "Give a round hash (chain table) or a server seed (crowd table), not both.",
            "hash",
        )
    slug = values["table"] or (values["hash"] and "chain") or (values["server_seed"] and "crowd")
    others = (
        ("hash", "previous_hash", "salt", "first_round", "last_round")
        if slug == "crowd"
        else ("server_seed", "client_seeds")
    )
    for name in others:
        if values[name] and slug:
            raise Refusal.of(
                "two_tables", "This belongs to the other table's kind of round. Leave it out.", name
            )
    return rules.TABLES.get(slug)


def _check_terms(report: Report, values: Values, table: rules.TableRules) -> None:
    report.expected = rules.expected(values["stake"], table.edge)
    if values["edge"] not in (None, table.edge):
        raise Refusal.of(
            "fixed_edge",
            "This table's edge is fixed at {edge}%.",
            "edge",
            edge=Figure(hundredths_text(table.edge)),
        )


def _check_targets(values: Values) -> None:
    """Without a max profit, the highest that a house can set. A cash-out is at most the target."""
    target = values["target"]
    if target is None and values["cashed_at"]:
        target = max(values["cashed_at"], LOWEST_TARGET)
    if target is not None:
        most = values["max_profit"] or parsing.HIGHEST_MAX_PROFIT
        rules.choose_target(values["stake"], target, most)


def _may_lack_the_crowd(values: Values) -> bool:
    """A round that nobody bet on has no seeds, so only a misfit shows that they were left out."""
    return not (values["hash"] or values["client_seeds"] or values["seed"] or values["table"])


def _crowd_round(report: Report, values: Values) -> Point:
    seeds = values["client_seeds"] or []
    try:
        counted = [rules.crowd_seed(each) for each in seeds]
    except Refusal as refusal:
        raise Refusal(refusal.message, "client_seeds") from None
    if own := values["seed"]:
        report.check(
            "seed",
            own in counted or len(counted) == rules.COUNTED_SEEDS,
            Message("seed", "Your seed was counted, or three others came before it."),
            Message(
                "seed_dropped", "Fewer than three seeds were counted, and yours is not among them."
            ),
        )
    return crash.crowd_point(report, values["server_seed"], seeds)


def _chain_round(report: Report, values: Values, walker: Walker) -> Point:
    round_hash, salt = values["hash"], values["salt"]
    if salt is None:
        raise Refusal.of(
            "required", "Enter the chain's salt. The house lists it with its chains.", "salt"
        )
    if commitments.ELLIPSIS.search(salt):
        raise Refusal(commitments.SHORTENED, "salt")
    salts.check(report, values)
    if values["previous_hash"]:
        crash.check_link(report, round_hash, values["previous_hash"])
    _check_numbers(report, values)
    if values["commitment"]:
        _check_position(report, values, walker)
    elif not values["previous_hash"]:
        report.wanted["commitment"] = Message(
            "tie_needed",
            "Add the chain's terminating hash, or the previous round's hash, to tie this one down.",
        )
    digest = rules.chain_digest(round_hash, salt)
    command = shell.hmac_line(salt, bytes.fromhex(round_hash))
    report.add_step(
        lambda: crash.point_step(rules.CHAIN, "HMAC-SHA256(salt, hash)", digest, command)
    )
    return rules.CHAIN.point(digest)


def _check_numbers(report: Report, values: Values) -> None:
    number, first, last = values["round"], values["first_round"], values["last_round"]
    if first and last and last - first >= rules.LONGEST_CHAIN:
        raise Refusal.of(
            "chain_too_long",
            "A chain has at most {most:,} rounds.",
            "last_round",
            most=rules.LONGEST_CHAIN,
        )
    if number and not (first and values["commitment"]):
        report.unchecked["round"] = Message(
            "round_unchecked",
            "The round number was not checked: that needs the chain's terminating hash and first round.",
        )
    if number and last:
        report.check(
            "last_round",
            number <= last,
            Message("last_round", "The round is not past its chain's announced end."),
            Message(
                "past_last_round", "Its chain was announced to end at round {last}.", last=last
            ),
        )
    elif last:
        report.unchecked["last_round"] = Message(
            "last_round_unchecked",
            "The chain's last round was not checked: that needs the round number.",
        )


def _check_position(report: Report, values: Values, walker: Walker) -> None:
    stated = None
    if values["round"] and values["first_round"]:
        stated = values["round"] - values["first_round"] + 1
        if stated < 1:
            raise Refusal.of(
                "before_chain", "A round cannot come before its chain's first round.", "round"
            )
    crash.check_walk(
        report, walker, values["hash"], values["commitment"], rules.LONGEST_CHAIN, stated=stated
    )


def _check_bet(report: Report, values: Values, point: Point) -> None:
    by_hand = values["cashed_at"]
    if (target := values["target"] or by_hand) is None:
        raise Refusal.of(
            "choice_needed", "Give the target too: the payout depends on it.", "target"
        )
    cashed_at = rules.cashes_at(target, point, by_hand)
    due = rules.payout(values["stake"], cashed_at)
    report.multiplier, report.payout = hundredths_text(cashed_at or 0), chips_text(due)
    if by_hand is not None:
        at = Figure(hundredths_text(by_hand))
        report.check(
            "cashed_at",
            by_hand == cashed_at,
            Message("cashed_at", "A cash-out at ×{at} was in time.", at=at),
            Message(
                "late_cash_out",
                "A cash-out at ×{at} does not fit the target and the crash point.",
                at=at,
            ),
        )
    if cashed_at and by_hand is None and values["payout"] == 0:
        unpaid = Message(
            "unpaid", "The target ×{at} was reached, and not paid.", at=Figure(report.multiplier)
        )
        report.check("payout", False, "", unpaid)
    status = "won" if cashed_at else "lost"
    settling.check(report, values, status, as_multiplier(cashed_at or Point(0)), due)


def _earlier(values: Values, count: int) -> Iterator[Row]:
    number, digest = values["round"] or 0, stream.keyed(values["salt"].encode())
    if number:
        count = min(count, number - (values["first_round"] or 1) + 1)
    return crash.earlier(
        values["hash"],
        range(number, number - count, -1),
        lambda link: hundredths_text(rules.CHAIN.point(digest(bytes.fromhex(link)))),
        end=values["commitment"],
    )
