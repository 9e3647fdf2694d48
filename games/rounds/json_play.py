"""What the games, the seeds page and the wallet answer a program: `docs/reference/json-play.md`."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction

from games.accounts.models import Wallet
from games.fair.amounts import chips_text, multiplier_text
from games.fair.refusal import Refusal
from games.fair.rules import Rules, State
from games.fair.run import Run
from games.rounds import services
from games.rounds.models import Pair, PublicPair
from games.rounds.records import pair_record, round_record
from games.rounds.services import Played, Seen
from games.rounds.witness_facts import receipts_to_send

Json = dict[str, object]


def actions(rules: Rules) -> list[str]:
    """An open round may be under an earlier version, with other moves."""
    earlier = actions(rules.previous) if rules.previous else []
    return list(dict.fromkeys(["start", *rules.all_moves, *earlier]))


def check_action(action: str, known: Sequence[str]) -> None:
    if action not in known:
        raise Refusal.of(
            "unknown_action", "Choose one of: {choices}.", "action", choices=", ".join(known)
        )


def money(wallet: Wallet, committed: Sequence[str] = ()) -> Json:
    _, receipts = receipts_to_send(wallet, committed)
    return {"balance": chips_text(wallet.balance), "receipts": receipts}


def game(wallet: Wallet, rules: Rules, shown: Played | None, pair: PublicPair) -> Json:
    last = shown.round if shown else None
    seen = Seen(
        round=last.public_id if last else "",
        step=str(len(last.moves) if last else 0),
        commitment=pair.commitment,
        terms=services.terms_token(services.terms_on_offer(rules)),
    )
    is_open = shown and shown.round.status == "open"
    return {
        "round": round_record(last, last.pair.commitment) if last else None,
        "moves": _moves(rules.governing(shown.state.bet), shown.state) if shown and is_open else {},
        **money(wallet, shown.receipts if shown else ()),
        "seen": seen,
    }


def _moves(rules: Rules, state: State) -> dict[str, Json]:
    return {move: _price(rules, state, move) for move in rules.open_moves(state)}


def _price(rules: Rules, state: State, move: str) -> Json:
    """A move that is no call, such as a cash-out or a skip, is sure to keep what the round stands at."""
    if not isinstance(rules, Run):
        return {}
    ways = rules.calls(state).get(move)
    price = rules.price(state.bet, (*state.wins, ways) if ways else state.wins)
    return {
        "chance": str(Fraction(ways or rules.sides, rules.sides)),
        "tie": str(Fraction(rules.ties if ways else 0, rules.sides)),
        "multiplier": multiplier_text(price.multiplier),
        "payout": chips_text(price.payout),
        "return": str(price.returns),
    }


def seeds(wallet: Wallet, pair: PublicPair) -> Json:
    announced = pair.next_commitment or pair.commitment
    return {"pair": _pair(pair), **money(wallet), "seen": {"announced": announced}}


def rotated(wallet: Wallet, opened: Pair) -> Json:
    """The same for a repeat of the rotation, whose first answer may have been lost."""
    earlier = wallet.pairs.filter(stage=Pair.Stage.REVEALED, pk__lt=opened.pk).order_by("-id")
    ended = earlier.first()
    is_its_forerunner = ended and ended.next_commitment == opened.commitment
    revealed = pair_record(ended.public()) if ended and is_its_forerunner else None
    return seeds(wallet, opened.public()) | {"revealed": revealed}


def _pair(pair: PublicPair) -> object:
    """Before its first bet a pair has no record in the export, and only its commitment is known."""
    if pair.client_seed is not None:
        return pair_record(pair)
    return {"type": "pair"} | {k: v for k, v in asdict(pair).items() if k != "revealed_at"}
