"""The price of a sitting in a few sentences, which never round a risk away."""

import math
from fractions import Fraction

from games.fair.amounts import Figure, fixed
from games.fair.messages import Message, phrase
from games.systems.comparison import BOLD
from games.systems.price import SittingPrice
from games.systems.results import ResultChances
from games.systems.rules import SYSTEMS

NAMES = {**SYSTEMS, BOLD: phrase("One bold bet")}
RARE = 0.05  # below this, whole sittings of 100 would be too coarse
RAREST = 10**12  # one in so many is the least chance that is spelled out
DWARFED = 10_000  # unfinished sittings go unsaid where ruin is so many times likelier


def amount(value: Fraction | float, digits: int = 3, places: int = 2, *, least: int = 0) -> str:
    """To so many `places`, or more where those would show fewer `digits`.

    >>> amount(9.468), amount(0.10462), amount(1023), amount(783.4, 2, places=-9)
    ('9.47', '0.105', '1,023', '780')
    """
    if value:
        places = max(places, digits - 1 - math.floor(math.log10(abs(float(value)))))
    shown = max(places, 0)
    units = int(round(Fraction(value), places) * 10**shown)
    return fixed(units, shown, least=least, grouped=True)


def money(value: float) -> str:
    return amount(value, least=2)


def exact(value: Fraction) -> str:
    return amount(value, places=8)


def percentage(chance: float) -> str:
    """Only what is impossible reads 0%, and nothing reads 100%.

    >>> [percentage(p) for p in (0, 1e-9, 0.001078, 0.876, 0.9989, 0.99999)]
    ['0%', '<0.01%', '0.11%', '87.6%', '99.89%', '>99.99%']
    """
    if 0 < chance < 0.0001:
        return Figure("<0.01%")
    if chance > 0.9999:
        return Figure(">99.99%")
    return Figure(amount(100 * chance, 2, places=2 if chance > 0.99 else 1) + "%")


def summary(price: SittingPrice) -> list[str]:
    sentences = (say(price) for say in (_reach, _broke, _unfinished, _far_tail, _cost, _error))
    return [sentence for sentence in sentences if sentence]


def chances(price: SittingPrice) -> list[str]:
    """Of each ending. That a simulation did not meet one does not make it 0%."""
    each = (price.reach, price.broke, price.unfinished)
    return [percentage(p) if p or not price.runs else phrase("not seen") for p in each]


def loss_if_behind(price: SittingPrice) -> str:
    mean = _losing(price).mean
    return money(-mean) if mean else "–"


def _losing(price: SittingPrice) -> ResultChances:
    is_loss = price.final.results < 0
    return ResultChances(price.final.results[is_loss], price.final.chances[is_loss])


def method(price: SittingPrice) -> str:
    if not price.runs:
        return phrase("exact count")
    return phrase(
        "simulated: chances ±{error}%, cost ±{cost}",
        error=amount(100 * price.error, 2, places=0),
        cost=amount(price.cost_error, 2, places=0),
    )


def how_often(chance: float) -> str:
    """
    >>> [how_often(p) for p in (0.876, 0.505**10, 1 - 0.505**10)]
    ['88 sittings of 100', '1 sitting of 927', '926 sittings of 927']
    """
    if chance * RAREST < 1:
        return phrase("fewer than 1 sitting of {all:,}", all=RAREST)
    if chance < RARE:
        return phrase("1 sitting of {all:,}", all=_one_in(chance))
    if (1 - chance) * RAREST < 1:
        return phrase("nearly every sitting")
    every = _one_in(1 - chance) if 1 - chance < RARE else 100
    return phrase("{some:,} sittings of {all:,}", some=round(chance * every), all=every)


def _one_in(chance: float) -> int:
    return int(float(f"{1 / chance:.3g}"))


def _reach(price: SittingPrice) -> str:
    goal = exact(price.sitting.goal)
    if price.runs and not price.reach:
        return Message("reach_unseen", "No simulated sitting reached +{goal}.", goal=goal)
    if not price.reach:
        return Message("reach_never", "You do not reach +{goal}.", goal=goal)
    return Message(
        "reach", "You reach +{goal} in {share}.", goal=goal, share=how_often(price.reach)
    )


def _broke(price: SittingPrice) -> str:
    most = price.bounds["broke"][1]
    if not price.broke:
        unseen = Message(
            "broke_unseen",
            "No simulated sitting went broke, but up to {share} may.",
            share=how_often(most),
        )
        return unseen if most else ""
    result = _result(price.endings["broke"])
    if price.endings["broke"].quantiles([0.95])[0] > -price.sitting.bankroll / 4:
        result = phrase("you cannot place the next stake, and {result}", result=result)
    if (
        most > 2 * price.broke
    ):  # too rare for the simulation to tell, so the figure may be far too low
        return Message(
            "broke_at_most", "In up to {share} {result}.", share=how_often(most), result=result
        )
    if not _says_unfinished(price) and RARE <= price.reach <= 1 - RARE:
        rest = 100 - round(100 * price.reach)
        return Message("broke_rest", "In the other {rest} {result}.", rest=rest, result=result)
    return Message("broke", "In {share} {result}.", share=how_often(price.broke), result=result)


def _says_unfinished(price: SittingPrice) -> bool:
    return price.unfinished * DWARFED > price.broke


def _unfinished(price: SittingPrice) -> str:
    if not _says_unfinished(price):
        return ""
    return Message(
        "unfinished",
        "In {share} the rounds run out first, and {result}.",
        share=how_often(price.unfinished),
        result=_result(price.endings["unfinished"]),
    )


def _far_tail(price: SittingPrice) -> str:
    """Where much of the money is lost in sittings far worse than any told so far."""
    losing = _losing(price)
    if not losing.chance:
        return ""
    by_money = ResultChances(losing.results, -losing.results * losing.chances)
    (deep,) = by_money.quantiles([0.25])
    endings = (price.endings["broke"], price.endings["unfinished"])
    if deep >= 2 * min(0, *(each.quantiles([0.05])[0] for each in endings if each.chance)):
        return ""
    return Message(
        "far_tail",
        "In {share} you lose {amount} or more.",
        share=how_often(losing.at_most(deep)),
        amount=amount(-deep, 3, places=0),
    )


def _result(ending: ResultChances) -> str:
    mean, worst, best = ending.mean or 0.0, *ending.quantiles([0.05, 0.95])
    about = amount(abs(mean), 2, places=-99)
    if ending.results.size == 1 and mean < 0:
        return phrase("you lose {amount}", amount=amount(-mean, 4))
    if best < 0 and worst > 3 * best:
        return phrase("you lose about {amount}", amount=about)
    # An average of results that lie far apart would hide the bad ones.
    low, high = (_signed(end) for end in (worst, best))
    if low == high:
        return phrase("you end at about {result}", result=low)
    return phrase("you mostly end between {low} and {high}", low=low, high=high)


def _signed(result: float) -> str:
    sign = "−" if result < 0 else "+" if result else ""
    return Figure(sign + amount(abs(result), 2, places=-99))


def _cost(price: SittingPrice) -> str:
    edge = price.sitting.bet.edge
    values = {"cost": money(abs(price.cost)), "edge": Figure(amount(100 * abs(edge)) + "%")}
    if edge > 0:
        return Message(
            "cost", "On average a sitting costs {cost}: {edge} of all that you stake.", **values
        )
    if edge == 0:
        return Message("no_edge", "This bet has no edge, so on average you end where you began.")
    return Message(
        "player_edge",
        "On average a sitting gains {cost}: {edge} of all that you stake. That comes from the bet, "
        "which pays more than its odds: check its chance and its pay.",
        **values,
    )


def _error(price: SittingPrice) -> str:
    if not price.runs:
        return ""
    return Message(
        "simulated",
        "This is simulated: each chance may be out by {error} percentage points, "
        "and the cost by {cost}.",
        error=amount(100 * price.error, 2, places=0),
        cost=amount(price.cost_error, 2, places=0),
    )
