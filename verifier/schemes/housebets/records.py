"""HouseBets' bets, as github.com/ProvablyFair-org captures them."""

from decimal import Decimal

from msgspec import Struct

from verifier.engine.records import Amount, Given, Record, Text, expect, paid


class HousebetsBet(Record, rename="camel"):
    round_id: str | int
    resp_hashed_seed: Text
    resp_client_seed: str
    nonce: int
    stake: Amount
    payout: Amount
    payout_multiplier: Amount

    def given(self) -> Given:
        return {
            **paid(self.stake, self.payout, self.payout_multiplier),
            "bet_id": self.round_id,
            "commitment": self.resp_hashed_seed,
            "client_seed": self.resp_client_seed,
            "nonce": self.nonce,
        }


class HousebetsTarget(Struct):
    target: Decimal


class HousebetsLimbo(HousebetsBet):
    outcome: Decimal
    setting: HousebetsTarget

    def given(self) -> Given:
        return super().given() | {"claimed": self.outcome, "target": self.setting.target}


class Spots(Struct):
    risk: str
    spots: list[int]


class HousebetsKeno(HousebetsBet):
    """Its numbers count from 0."""

    outcome: list[int]
    setting: Spots

    def given(self) -> Given:
        expect(len(self.outcome) == 10, "outcome")
        drawn, picks = ([n + 1 for n in each] for each in (self.outcome, self.setting.spots))
        return super().given() | {"claimed": drawn, "picks": picks, "risk": self.setting.risk}


KINDS: dict[str, type[Record]] = {"limbo": HousebetsLimbo, "keno": HousebetsKeno}
