"""HouseBets' bets, as github.com/ProvablyFair-org captures them."""

from decimal import Decimal

from msgspec import Struct

from verifier.engine.records import Given, Record, Text, expect, paid


class Bet(Record, rename="camel"):
    round_id: str | int
    resp_hashed_seed: Text
    resp_client_seed: str
    nonce: int
    stake: Decimal
    payout: Decimal
    payout_multiplier: Decimal

    def given(self) -> Given:
        return {
            **paid(self.stake, self.payout, self.payout_multiplier),
            "bet_id": self.round_id,
            "commitment": self.resp_hashed_seed,
            "client_seed": self.resp_client_seed,
            "nonce": self.nonce,
        }


class Target(Struct):
    target: Decimal


class Limbo(Bet):
    outcome: Decimal
    setting: Target

    def given(self) -> Given:
        return super().given() | {"claimed": self.outcome, "target": self.setting.target}


class Spots(Struct):
    risk: str
    spots: list[int]


class Keno(Bet):
    """Its numbers count from 0."""

    outcome: list[int]
    setting: Spots

    def given(self) -> Given:
        expect(len(self.outcome) == 10, "outcome")
        drawn, picks = ([n + 1 for n in each] for each in (self.outcome, self.setting.spots))
        return super().given() | {"claimed": drawn, "picks": picks, "risk": self.setting.risk}


KINDS: dict[str, type[Record]] = {"limbo": Limbo, "keno": Keno}
