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
    return {name: str(value) for name, value in inputs.items() if value not in (None, "")}
