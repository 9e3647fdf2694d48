"""How a replay ended and how unusual that was, in sentences and in JSON."""

from fractions import Fraction

from games.fair.amounts import Figure, fixed
from games.fair.messages import Message, phrase
from games.systems.price import SittingPrice
from verifier.systems import wording
from verifier.systems.replay.playing import PlayedRound, SystemReplay

PLACES = 8

HINDSIGHT = Message(
    "hindsight",
    "This is hindsight. How a revealed seed or past rounds went says nothing about the next ones.",
)


def summary(replay: SystemReplay, price: SittingPrice) -> list[str]:
    return [_ending(replay), *_how_unusual(replay, price), HINDSIGHT]


def _ending(replay: SystemReplay) -> str:
    last, sign = replay.last, "−" if replay.result < 0 else "+" if replay.result else ""
    played, result = last.played, Figure(sign + wording.amount(abs(replay.result)))
    if last.ending == "reach":
        return Message(
            "replay_reach",
            "On these rounds you reach the goal at bet {played:,}, and end at {result}.",
            played=played,
            result=result,
        )
    if last.ending == "broke":
        return Message(
            "replay_broke",
            "On these rounds you end at {result} after bet {played:,}: the next stake, {stake}, "
            "cannot be placed.",
            played=played,
            result=result,
            stake=wording.amount(last.stake),
        )
    if last.ending == "unfinished":
        return Message(
            "replay_unfinished",
            "On these rounds you end at {result} after bet {played:,}, the last, short of the goal.",
            played=played,
            result=result,
        )
    return Message(
        "replay_cut",
        "The rounds that we hold stop after bet {played:,}, at {result}. The sitting has not ended, "
        "so start earlier.",
        played=played,
        result=result,
    )


def _how_unusual(replay: SystemReplay, price: SittingPrice) -> list[str]:
    if not (ending := replay.last.ending):
        return []
    share = _share(price.endings[ending].chance, price)
    said: list[str] = [Message("replay_ending", "That ending comes in {share}.", share=share)]
    if ending == "reach":  # all of these end at about the goal
        return said
    worse, better = price.final.at_most(replay.result), price.final.at_least(replay.result)
    if _share(min(worse, better), price) == share:
        return said
    if worse <= better:
        tail = phrase("A result this low, or lower, comes in {share}.", share=_share(worse, price))
    else:
        tail = phrase(
            "A result this high, or higher, comes in {share}.", share=_share(better, price)
        )
    return [*said, tail]


def _share(chance: float, price: SittingPrice) -> str:
    if not price.runs or (1 - chance) * wording.RAREST < 1:  # that is worded as nearly all
        return wording.how_often(chance)
    if not chance:
        return phrase("none of the simulated sittings")
    return phrase("about {share}", share=wording.how_often(chance))


def as_json(replay: SystemReplay, price: SittingPrice) -> dict[str, object]:
    ending, result = replay.last.ending, replay.result
    return {
        "summary": " ".join(summary(replay, price)),
        "ending": ending,
        "played": replay.last.played,
        "balance": _decimal(replay.last.balance),
        "result": _decimal(result),
        "staked": _decimal(replay.last.staked),
        "ending_chance": ending and price.endings[ending].chance,
        "at_most": ending and price.final.at_most(result),
        "at_least": ending and price.final.at_least(result),
        "notes": replay.notes,
        "rounds": [_row(replay, played) for played in replay.rounds],
    }


def _row(replay: SystemReplay, played: PlayedRound) -> dict[str, object]:
    return {
        "round": played.drawn.number,
        "outcomes": played.settled.outcomes,
        "stake": _decimal(played.stake),
        "multiplier": _decimal(played.settled.multiplier),
        "balance": _decimal(played.balance),
        "verifier": replay.address(played),
    }


def _decimal(amount: Fraction) -> str:
    return fixed(round(amount * 10**PLACES), PLACES)
