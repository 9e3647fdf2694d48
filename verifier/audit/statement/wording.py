"""A statement's sentences. The page, the command line and the saved report share them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from games.fair.messages import Message, joined, phrase
from verifier.audit.quoting_files import as_written
from verifier.engine import dates

if TYPE_CHECKING:
    from verifier.audit.statement.figures import PlayStatement

MOST_GAMES = 10
HELP = Message(
    "help",
    "If gambling is costing you or someone close, gamblingtherapy.org offers free help in many languages.",
)
_MONTHS = (
    phrase("January"), phrase("February"), phrase("March"), phrase("April"), phrase("May"),
    phrase("June"), phrase("July"), phrase("August"), phrase("September"), phrase("October"),
    phrase("November"), phrase("December"),
)  # fmt: skip


def month(at: int) -> Message:
    when = dates.moment(at)
    return joined(_MONTHS[when.month - 1], str(when.year))


def day(at: int) -> Message:
    return joined(str(dates.moment(at).day), month(at))


def short_day(at: int) -> Message:
    when = dates.moment(at)
    return joined(str(when.day), _MONTHS[when.month - 1])


def duration(milliseconds: int) -> Message:
    hours, minutes = divmod(max(1, round(milliseconds / 60_000)), 60)
    if hours:
        return phrase("{hours:,} h {minutes} min", hours=hours, minutes=minutes)
    return phrase("{minutes} min", minutes=minutes)


def _days(first: int, last: int) -> Message:
    if day(first) == day(last):
        return phrase("on {day}", day=day(first))
    return phrase("between {first} and {last}", first=day(first), last=day(last))


def bottom_line(of: "PlayStatement") -> Iterator[str]:
    amount = of.unit.amount
    values = {"count": of.rounds, "staked": amount(of.staked), "result": amount(abs(of.result))}
    if of.result > 0:
        yield Message(
            "won",
            "You staked {staked} in {count:,} bet and won {result}.",
            "You staked {staked} in {count:,} bets and won {result}.",
            **values,
        )
    else:
        yield Message(
            "lost",
            "You staked {staked} in {count:,} bet and lost {result}.",
            "You staked {staked} in {count:,} bets and lost {result}.",
            **values,
        )
    if of.is_partial:
        yield Message("partial", "That is only as far as the audit got.")
    if of.priced:
        yield from _why(of)
    else:
        yield Message(
            "no_edge", "We do not know the edge of these bets, so we cannot tell it from luck."
        )


def _why(of: "PlayStatement") -> Iterator[str]:
    values = {"cost": of.unit.amount(of.cost), "luck": of.unit.amount(abs(of.shown_luck))}
    if of.shown_luck < 0:
        yield Message(
            "unlucky", "The house's edge cost you {cost}, and bad luck another {luck}.", **values
        )
    else:
        yield Message(
            "lucky", "The house's edge cost you {cost}, and good luck gave you {luck}.", **values
        )
    if of.priced < of.rounds:
        yield Message(
            "unpriced",
            "The rest, {result}, comes from {count:,} bet with no edge that we know or believe.",
            "The rest, {result}, comes from {count:,} bets with no edge that we know or believe.",
            result=of.unit.amount(of.unpriced, signed=True),
            count=of.rounds - of.priced,
        )


def on_sources(of: "PlayStatement") -> Iterator[str]:
    if (declared := of.ledger.declared).rounds:
        yield Message(
            "declared",
            "Of the edge's cost, {cost} is the casino's own figure, for {count:,} bet that we cannot price.",
            "Of the edge's cost, {cost} is the casino's own figure, for {count:,} bets that we cannot price.",
            cost=of.unit.amount(declared.cost),
            count=declared.rounds,
        )
    if of.is_converted:
        yield Message("in_dollars", "Each bet counts at the casino's own dollar value at the time.")
    if of.left_out:
        yield Message(
            "left_out",
            "This leaves out {count:,} bet that is unsettled or has no amounts in this currency.",
            "This leaves out {count:,} bets that are unsettled or have no amounts in this currency.",
            count=of.left_out,
        )


def on_luck(of: "PlayStatement") -> Iterator[str]:
    known = of.known_odds
    if of.rarity and known.rounds == of.rounds:
        yield of.rarity
    elif of.rarity:
        covered = Message(
            "known_odds",
            "We know the full odds of {count:,} of these bets, and there luck came to {luck}.",
            count=known.rounds,
            luck=of.unit.amount(round(known.luck), signed=True),
        )
        yield joined(covered, of.rarity)
        if known.rounds < of.priced:
            yield Message(
                "other_luck",
                "The other {luck} of luck fell on bets whose full odds we do not know.",
                luck=of.unit.amount(of.shown_luck - of.unit.round(round(known.luck)), signed=True),
            )
    elif of.priced and of.staked:
        yield Message(
            "unknown_odds", "We cannot say how rare that luck is: that takes each bet's full odds."
        )
    if of.priced > 1 and of.shown_luck and of.largest:
        yield from _one_bet(of)


def _one_bet(of: "PlayStatement") -> Iterator[str]:
    """A bet explains the luck if it made half of it, and no other comes near."""
    bet, *others = of.largest
    runner_up = abs(others[0].result) if others else 0
    is_same_way = bet.expected is not None and (bet.result < 0) == (of.luck < 0)
    if 2 * abs(bet.result) < abs(of.luck):
        yield Message("no_one_bet", "No single bet explains your luck.")
    elif is_same_way and abs(bet.result) >= 2 * runner_up:
        yield Message(
            "one_bet",
            "One bet explains much of your luck: {result} at {game}. Without it your result would be {rest}.",
            result=of.unit.amount(bet.result, signed=True),
            game=as_written(bet.game),
            rest=of.unit.amount(of.unit.round(of.result) - of.unit.round(bet.result), signed=True),
        )


def on_time(of: "PlayStatement") -> Iterator[str]:
    if of.sessions:
        yield Message(
            "sessions",
            "You played {count:,} session {days}, of {longest}.",
            "You played {count:,} sessions {days}. The longest took {longest}.",
            count=len(of.sessions),
            days=_days(of.months[0].first, of.months[-1].last),
            longest=duration(max(each.last - each.first for each in of.sessions)),
        )
    elif of.months:
        days = _days(of.months[0].first, of.months[-1].last)
        yield Message("period", "You played {days}.", days=days)
    if of.fall.depth and of.rounds > 1:
        depth = of.unit.amount(of.fall.depth)
        if of.is_dated:
            days = _days(of.fall.start, of.fall.end)
            yield Message("fall", "Your deepest fall was {depth}, {days}.", depth=depth, days=days)
        else:
            yield Message(
                "fall", "In the order of the file, your deepest fall was {depth}.", depth=depth
            )
    if of.months and (count := of.ledger.undated.rounds):
        yield Message(
            "undated",
            "{count:,} bet has no clear date, so it is in no month or session.",
            "{count:,} bets have no clear date, so they are in no month or session.",
            count=count,
        )


def on_games(of: "PlayStatement") -> Iterator[str]:
    """The page has a table in their place."""
    games, amount = of.games, of.unit.amount
    for name, money in games[:MOST_GAMES] if len(games) > 1 else ():
        said = Message(
            "game",
            "{game}: {result} on {staked} staked in {count:,} bet.",
            "{game}: {result} on {staked} staked in {count:,} bets.",
            game=as_written(name),
            result=amount(money.result, signed=True),
            staked=amount(money.staked),
            count=money.rounds,
        )
        cost = phrase("The edge cost {cost}.", cost=amount(money.cost))
        yield joined(said, cost if money.priced else "")
    if rest := games[MOST_GAMES:]:
        yield Message(
            "more_games",
            "{count:,} more game: {result}.",
            "{count:,} more games: {result}.",
            count=len(rest),
            result=amount(sum(money.result for _, money in rest), signed=True),
        )
