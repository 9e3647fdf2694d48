"""A round of either of the house's crash tables, and a bet on it."""

from games.crash import rules
from games.fair import chain, parsing
from games.fair.amounts import Point, chips_text, hundredths_text
from games.fair.fields import Field, Values, whole
from games.fair.point import check_target
from games.fair.refusal import Refusal
from verifier.engine import crash, house, inputs, shell
from verifier.engine.pairs import check_claim, check_commitment, text_commitment
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker


class HouseCrash(Scheme):
    game = "crash"
    name = "Crash"
    fields = (
        crash.HASH,
        crash.SALT,
        crash.PREVIOUS_HASH,
        crash.SERVER_SEED,
        crash.CLIENT_SEEDS,
        Field(
            "commitment",
            "Commitment",
            inputs.digest,
            "At the chain table, the terminating hash. At the crowd table, the hashed server seed.",
        ),
        crash.CLAIMED,
        inputs.ROUNDS,
        whole("round", "Round number", 1, inputs.MAX_NONCE, advanced=True),
        whole("first_round", "The chain's first round", 1, inputs.MAX_NONCE, advanced=True),
        Field("stake", "Stake", parsing.stake, default="1.00", numeric=True, advanced=True),
        Field("target", "Target", parsing.point, numeric=True, advanced=True),
        Field("cashed_at", "Cashed out at", parsing.point, numeric=True, advanced=True),
        Field("payout", house.PAYOUT.label, parsing.chips, numeric=True, advanced=True),
    )

    def __init__(self, evidence: str) -> None:
        self.evidence = evidence

    def check(self, values: Values, walker: Walker) -> Report:
        report = Report()
        if values["hash"] and values["server_seed"]:
            raise Refusal(
                "Give a round hash (chain table) or a server seed (crowd table), not both.", "hash"
            )
        for name in ("previous_hash", "salt") if values["server_seed"] else ("client_seeds",):
            if values[name]:
                raise Refusal(
                    "This belongs to the other table's kind of round. Leave it out.", name
                )
        if values["hash"]:
            point = _chain_round(report, values, walker)
        elif values["server_seed"]:
            check_commitment(report, text_commitment(values["server_seed"]), values["commitment"])
            point = crash.crowd_point(report, values["server_seed"], values["client_seeds"] or [])
        elif values["commitment"]:
            report.obstacle = crash.NOT_YET_SHOWN
            return report
        else:
            raise Refusal("Enter the round hash and salt, or the server seed.", "hash")
        report.outcomes = [hundredths_text(point)]
        check_claim(report, values["claimed"], report.outcomes)
        if values["hash"] and values["rounds"]:
            report.listing = _earlier(values)
        if values["payout"] is not None or values["cashed_at"] is not None:
            _check_bet(report, values, point)
        return report


def _chain_round(report: Report, values: Values, walker: Walker) -> Point:
    round_hash, salt = values["hash"], values["salt"]
    if salt is None:
        raise Refusal("Enter the chain's salt. The house lists it with its chains.", "salt")
    if values["previous_hash"]:
        crash.check_link(report, round_hash, values["previous_hash"])
    if values["commitment"]:
        _check_position(report, values, walker)
    elif not values["previous_hash"]:
        report.wanted["commitment"] = (
            "Add the chain's terminating hash, or the previous round's hash, to tie this one down."
        )
    digest = rules.chain_digest(round_hash, salt)
    command = shell.hmac_line(salt, bytes.fromhex(round_hash))
    report.steps.append(crash.point_step(rules.CHAIN, "HMAC-SHA256(salt, hash)", digest, command))
    return rules.CHAIN.point(digest)


def _check_position(report: Report, values: Values, walker: Walker) -> None:
    stated = None
    if values["round"] and values["first_round"]:
        stated = values["round"] - values["first_round"] + 1
        if stated < 1:
            raise Refusal("A round cannot come before its chain's first round.", "round")
    elif values["round"]:
        report.notes.append("The round number was not checked: that needs the chain's first round.")
    crash.check_walk(
        report, walker, values["hash"], values["commitment"], rules.LONGEST_CHAIN, stated=stated
    )


def _check_bet(report: Report, values: Values, point: Point) -> None:
    target = values["cashed_at"] if values["target"] is None else check_target(values["target"])
    if target is None:
        raise Refusal("Give the target too: the payout depends on it.", "target")
    cashed_at = rules.cashes_at(target, point, values["cashed_at"])
    due = rules.payout(values["stake"], cashed_at)
    report.multiplier, report.payout = hundredths_text(cashed_at or 0), chips_text(due)
    if values["cashed_at"] is not None:
        shown = hundredths_text(values["cashed_at"])
        report.check(
            "cashed_at",
            values["cashed_at"] == cashed_at,
            f"A cash-out at x{shown} was in time.",
            f"A cash-out at x{shown} does not fit the target and the crash point.",
        )
    if values["payout"] is not None:
        report.check(
            "payout",
            values["payout"] == due,
            f"The rules pay {report.payout}, as was paid.",
            f"The rules pay {report.payout}, but {chips_text(values['payout'])} was paid.",
        )


def _earlier(values: Values) -> list[dict[str, str]]:
    rows, link = [], values["hash"]
    for back in range(values["rounds"]):
        if link == values["commitment"]:
            break
        point = rules.CHAIN.point(rules.chain_digest(link, values["salt"]))
        rows.append(
            {
                "round": str((values["round"] or 0) - back),
                "outcomes": hundredths_text(point),
                "hash": link,
            }
        )
        link = chain.walk(link, 1)
    return rows
