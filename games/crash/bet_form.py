"""The form of a bet, and the answer to it as JSON."""

from django.http import HttpRequest

from games.accounts.models import Player
from games.crash import rules
from games.crash.bets import Accepted, Order
from games.fair import parsing
from games.fair.amounts import chips_text
from games.fair.fields import Field
from games.fair.messages import phrase
from games.rounds import witness_facts
from games.rounds.play import STAKE, figures_sent

TARGET = Field("target", phrase("Auto cash-out"), parsing.point, numeric=True)
SEED = Field(
    "seed",
    phrase("Seed for your next bet"),
    rules.crowd_seed,
    phrase("20 hex digits. Left empty, the house draws one."),
)


def order_in(request: HttpRequest, player: Player, slug: str) -> Order:
    form = request.POST
    typed = figures_sent(request, (STAKE, TARGET))
    return Order(
        player,
        stake=STAKE.read(typed.get("stake", "")),
        target=TARGET.read(typed.get("target", "")),
        seed=SEED.read(form.get("seed", "")) if slug == rules.CROWD.slug else None,
        commitments=form.get("commitments", "").split(),
        seen=form.get("bet"),
    )


def answer_to(placed: Accepted, player: Player) -> dict[str, object]:
    """After `seen` comes what the page's ticket and witness need."""
    wallet = player.wallet
    return {
        "bet": placed.record,
        "balance": chips_text(wallet.balance),
        "receipts": [placed.receipt],
        "seen": {"bet": placed.record.id},
        "seed_counts": placed.seed_counts,
        **witness_facts.heading(player, wallet.serial),
    }
