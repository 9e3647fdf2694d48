"""A round as exports and public pages give it, and as the verifier asks for it."""

from datetime import UTC, datetime
from typing import Any

from games.fair.amounts import chips_text, hundredths_text, multiplier_text
from games.fair.rules import Terms
from games.rounds.models import PublicPair, Round, Wager

Record = dict[str, Any]


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def terms_record(terms: Terms) -> Record:
    return {
        "rules": terms.rules,
        "edge": hundredths_text(terms.edge),
        "max_profit": chips_text(terms.max_profit),
    }


def wager_record(wager: Wager) -> Record:
    return {
        "terms": terms_record(wager.terms),
        "stake": chips_text(wager.stake),
        "status": wager.status,
        "payout": None if wager.payout is None else chips_text(wager.payout),
        "at": timestamp(wager.at),
    }


def pair_record(pair: PublicPair) -> Record:
    return {
        "type": "pair",
        "commitment": pair.commitment,
        "next_commitment": pair.next_commitment,
        "client_seed": pair.client_seed,
        "client_seed_source": pair.client_seed_source,
        "server_seed": pair.server_seed,
        "rounds": pair.rounds,
    }


def round_record(round_: Round, commitment: str) -> Record:
    return {
        "type": "round",
        "id": round_.public_id,
        "commitment": commitment,
        "nonce": round_.nonce,
        "game": round_.game,
        "params": round_.params,
        "moves": round_.moves,
        "outcomes": round_.outcomes,
        "multiplier": multiplier_text(round_.multiplier),
        **wager_record(round_),
    }
