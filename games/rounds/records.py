"""A round as exports and public pages give it, and as the verifier asks for it."""

from typing import TypedDict

from games.accounts.models import Entry
from games.fair.amounts import chips_text, hundredths_text, multiplier_text
from games.fair.records import Grant, PairRecord, RoundRecord, TermsRecord, timestamp
from games.fair.rules import Terms
from games.rounds.models import PublicPair, Round, Wager


class WagerFields(TypedDict):
    """What the records of a round and of a crash bet share."""

    id: str
    terms: TermsRecord
    stake: str
    status: str
    payout: str | None
    at: str


def terms_record(terms: Terms) -> TermsRecord:
    return TermsRecord(terms.rules, hundredths_text(terms.edge), chips_text(terms.max_profit))


def wager_fields(wager: Wager) -> WagerFields:
    return {
        "id": wager.public_id,
        "terms": terms_record(wager.terms),
        "stake": chips_text(wager.stake),
        "status": wager.status,
        "payout": None if wager.payout is None else chips_text(wager.payout),
        "at": timestamp(wager.at),
    }


def grant_record(entry: Entry) -> Grant:
    return Grant(amount=chips_text(entry.amount), at=timestamp(entry.at))


def pair_record(pair: PublicPair) -> PairRecord:
    """Of a pair that a client seed has opened."""
    assert pair.next_commitment is not None and pair.client_seed is not None  # noqa: PT018
    return PairRecord(
        commitment=pair.commitment,
        next_commitment=pair.next_commitment,
        client_seed=pair.client_seed,
        client_seed_source=pair.client_seed_source,
        server_seed=pair.server_seed,
        rounds=pair.rounds,
    )


def round_record(round_: Round, commitment: str) -> RoundRecord:
    return RoundRecord(
        commitment=commitment,
        nonce=round_.nonce,
        game=round_.game,
        params=round_.params,
        moves=round_.moves,
        outcomes=round_.outcomes,
        multiplier=multiplier_text(round_.multiplier),
        **wager_fields(round_),
    )
