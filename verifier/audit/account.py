"""The one account of an audit's rounds: each round has one standing, and each standing one sentence."""

from typing import Literal

from games.fair.messages import Message

Standing = Literal[
    "failed",
    "right",
    "result_right",  # verified, with no payout to check
    "payout_right",  # verified, with no result to check
    "pay_unchecked",
    "untied",
    "no_result",
    "partly",
    "waiting",
    "open",
    "not_covered",
    "no_seeds",
    "seedless",
    "unchecked",
]


def sentence(standing: Standing, count: int) -> Message:
    match standing:
        case "failed":
            return Message(
                standing,
                "{count:,} round did not check out.",
                "{count:,} rounds did not check out.",
                count=count,
            )
        case "right":
            return Message(
                standing,
                "{count:,} round is right, in result and payout.",
                "{count:,} rounds are right, in result and payout.",
                count=count,
            )
        case "result_right":
            return Message(
                standing,
                "{count:,} round has the right result, and no payout was given to check.",
                "{count:,} rounds have the right result, and no payout was given to check.",
                count=count,
            )
        case "payout_right":
            return Message(
                standing,
                "{count:,} round has the right payout, and no result was given to check.",
                "{count:,} rounds have the right payout, and no result was given to check.",
                count=count,
            )
        case "pay_unchecked":
            return Message(
                standing,
                "{count:,} round has the right result, but its payout could not be checked.",
                "{count:,} rounds have the right result, but their payouts could not be checked.",
                count=count,
            )
        case "untied":
            return Message(
                standing,
                "{count:,} result follows from its seed, but nothing shows that the seed was fixed before the bet.",
                "{count:,} results follow from their seeds, but nothing shows that the seeds were fixed before the bets.",
                count=count,
            )
        case "no_result":
            return Message(
                standing,
                "{count:,} round was worked out, but we read no result to compare it with.",
                "{count:,} rounds were worked out, but we read no results to compare them with.",
                count=count,
            )
        case "partly":
            return Message(
                standing,
                "{count:,} round could be checked only in part.",
                "{count:,} rounds could be checked only in part.",
                count=count,
            )
        case "waiting":
            return Message(
                standing,
                "{count:,} round cannot be checked until we have its server seed.",
                "{count:,} rounds cannot be checked until we have their server seeds.",
                count=count,
            )
        case "open":
            return Message(
                standing,
                "{count:,} round was still being played.",
                "{count:,} rounds were still being played.",
                count=count,
            )
        case "not_covered":
            return Message(
                standing,
                "{count:,} round is of a game that we cannot work out.",
                "{count:,} rounds are of games that we cannot work out.",
                count=count,
            )
        case "no_seeds":
            return Message(
                standing,
                "{count:,} bet comes without seeds, so it is added up but not checked.",
                "{count:,} bets come without seeds, so they are added up but not checked.",
                count=count,
            )
        case "seedless":
            return Message(
                standing,
                "{count:,} bet is on slots, live games or sports, which have no seeds to check. That is normal.",
                "{count:,} bets are on slots, live games or sports, which have no seeds to check. That is normal.",
                count=count,
            )
    return Message(
        standing,
        "{count:,} round could not be checked.",
        "{count:,} rounds could not be checked.",
        count=count,
    )
