"""Long chain walks, taken in bounded steps from one request to the next."""

from contextlib import suppress

from django.core import signing

from games.crash import records
from games.crash.models import CrashRound
from games.fair.evidence import crash_inputs
from verifier.engine.walker import WEB_LINKS, Walker


def resume(address: str, token: str) -> Walker:
    """A bookmark is signed for its address: a forged one could claim a walk that was never made."""
    walker = Walker(WEB_LINKS, house_round=_played_round)
    with suppress(signing.BadSignature):
        walker.marks = signing.loads(token, salt=address)
    return walker


def bookmark(address: str, walker: Walker) -> str:
    return signing.dumps(walker.marks, salt=address)


def _played_round(round_hash: str) -> dict[str, str] | None:
    played = CrashRound.objects.filter(stage=CrashRound.Stage.CRASHED).exclude(chain=None)
    round_ = played.filter(secret=round_hash).select_related("chain").first()
    if round_ is None:
        return None
    return crash_inputs({"round": round_.number, **records.revealed(round_), "crash_point": None})
