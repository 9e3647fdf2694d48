"""An honest export with every kind of record in it, and auditing one in memory."""

import io
import json
from random import Random

from msgspec import to_builtins

from games.accounts.services import create_guest
from games.crash import bets
from games.fair.work import finish
from games.history import export
from games.rounds import seeds
from tests.support.play import play_at_random
from verifier.audit.options import Options
from verifier.house import auditing
from verifier.intake.opening import Allowance


def play_crash(player, pit, slug, target):
    if slug == "crowd":
        bets.place(player=create_guest(), slug=slug, stake=10**6, target=None)
    bets.place(player=player, slug=slug, stake=2 * 10**6, target=target)
    pit.play_out(slug)
    pit.play_out(slug)


def play_everything(player, pit, seed=1):
    random = Random(seed)
    play_at_random(player, random, rounds=23, rotate_every=8)
    for slug in ("chain", "crowd") * 4:
        play_crash(player, pit, slug, random.choice([101, 150, 10**6]))
    seeds.rotate(player=player, client_seed="last")
    return to_builtins(list(export.records(player.wallet.pk)))


def as_file(records):
    return "".join(json.dumps(record, default=to_builtins) + "\n" for record in records).encode()


def audited(*files, names=None, limit=None, key="", log=None, **options):
    """Each file is bytes, or is open already."""
    opened = [io.BytesIO(file) if isinstance(file, bytes) else file for file in files]
    named = list(zip(names or map(str, range(1, len(files) + 1)), opened, strict=True))
    return finish(auditing.of_files(named, Options(**options), Allowance(limit), key=key, log=log))
