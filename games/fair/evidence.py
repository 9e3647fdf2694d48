"""From the records of an export to the verifier's parameters."""

from collections.abc import Mapping
from typing import Any


def round_inputs(pair: Mapping[str, Any], round_: Mapping[str, Any]) -> dict[str, str]:
    """What `/verify/fairhand/<game>/` needs to check a round."""
    settled = round_["status"] in ("won", "lost")
    inputs = {
        "server_seed": pair["server_seed"],
        "commitment": pair["commitment"],
        "client_seed": pair["client_seed"],
        "nonce": round_["nonce"],
        "claimed": ",".join(round_["outcomes"]),
        "moves": ",".join(round_["moves"]),
        "stake": round_["stake"],
        "payout": round_["payout"] if settled else None,
        **round_["params"],
        **round_["terms"],
    }
    return _as_text(inputs)


def crash_inputs(record: Mapping[str, Any]) -> dict[str, str]:
    """What `/verify/fairhand/crash/` needs to check a crash round, or a bet on one."""
    proof = record["proof"] or {}
    settled = record.get("status") in ("won", "lost")
    inputs = {
        **{name: proof.get(name) for name in ("hash", "salt", "server_seed")},
        **{name: proof.get(name) for name in ("salt_source", "salt_signature")},
        **{name: proof.get(name) for name in ("first_round", "last_round")},
        **{name: record.get(name) for name in ("round", "stake", "target", "cashed_at")},
        "commitment": proof.get("commitment") or proof.get("terminating_hash"),
        "client_seeds": ",".join(proof.get("client_seeds", ())),
        "claimed": record["crash_point"],
        "payout": record["payout"] if settled else None,
    }
    return _as_text(inputs)


def _as_text(inputs: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in inputs.items() if value not in (None, "")}
