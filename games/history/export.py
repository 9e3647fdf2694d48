"""A player's whole history as the records of export format 1, and those as JSON Lines or CSV."""

import csv
import io
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO, TypeVar

import msgspec
from django.utils import timezone

from games.accounts import signing
from games.accounts.models import Entry, Wallet
from games.accounts.snapshot import snapshot
from games.catalogue import GAMES
from games.crash.records import bet_record
from games.fair import cells
from games.fair.amounts import chips_text
from games.fair.evidence import crash_inputs, round_inputs
from games.fair.records import (
    FORMAT,
    VERSION,
    CrashBetRecord,
    End,
    Header,
    PairRecord,
    Record,
    RoundRecord,
    timestamp,
)
from games.rounds.models import Pair
from games.rounds.records import grant_record, pair_record, round_record

T = TypeVar("T")

CHUNK = 2_000
PARAMS = dict.fromkeys(
    [
        "pricing",
        "target",
        "side",
        *(field.name for rules in GAMES.values() for field in rules.params),
    ]
)
COLUMNS = (
    *("operator", "game", "id", "at", "server_seed", "commitment", "client_seed", "nonce"),
    *("rules", "edge", "max_profit", "stake", *PARAMS),
    *("moves", "claimed", "status", "multiplier", "payout"),
    *(
        "table",
        "round",
        "hash",
        "salt",
        "salt_source",
        "first_round",
        "client_seeds",
        "seed",
        "cashed_at",
        "salt_signature",
    ),
)


def records(wallet_id: int) -> Iterator[Record]:
    """Read these inside one snapshot, or the closing balance may not add up."""
    wallet = Wallet.objects.select_related("player").get(pk=wallet_id)
    yield _header(wallet)
    count = 1
    for part in (_grants(wallet), _pairs_and_rounds(wallet), _crash_bets(wallet)):
        for record in part:
            count += 1
            yield record
    yield End(records=count, balance=chips_text(wallet.balance))


def evidence(wallet: Wallet, *, pair: str, bet: str) -> Iterator[Record]:
    """The part of an export that holds one pair, by its commitment, or one crash bet."""
    yield _header(wallet)
    yield from _pairs_and_rounds(wallet, commitment=pair)
    yield from _crash_bets(wallet, public_id=bet)


def _header(wallet: Wallet) -> Header:
    now = timestamp(timezone.now())
    return Header(
        format=FORMAT,
        version=VERSION,
        exported_at=now,
        account=wallet.player.public_id,
        keys=signing.public_keys(),
    )


def _grants(wallet: Wallet) -> Iterator[Record]:
    for entry in wallet.entries.filter(kind=Entry.Kind.GRANT).order_by("id").iterator(CHUNK):
        yield grant_record(entry)


def _pairs_and_rounds(wallet: Wallet, **only: str) -> Iterator[Record]:
    pairs = wallet.pairs.filter(**only).exclude(stage=Pair.Stage.NEXT)
    for pair in pairs.order_by("id").iterator(CHUNK):
        yield pair_record(pair.public())
        for round_ in pair.rounds.order_by("nonce").iterator(CHUNK):
            yield round_record(round_, pair.commitment)


def _crash_bets(wallet: Wallet, **only: str) -> Iterator[Record]:
    bets = (
        wallet.crash_bets.filter(**only).exclude(status="withdrawn").select_related("round__chain")
    )
    return map(bet_record, bets.order_by("table", "id").iterator(CHUNK))


def spooled(history: Iterable[T], write: Callable[[Iterable[T], IO[bytes]], None]) -> IO[bytes]:
    """The export in a temporary file, so that a slow reader does not hold the snapshot open."""
    spool = tempfile.TemporaryFile()  # noqa: SIM115  (the caller closes it)
    with snapshot():
        write(history, spool)
    spool.seek(0)
    return spool


def write_jsonl(history: Iterable[Record], out: IO[bytes]) -> None:
    out.writelines(msgspec.json.encode(record) + b"\n" for record in history)


def write_csv(history: Iterable[Record], out: IO[bytes]) -> None:
    text = io.TextIOWrapper(out, encoding="utf-8", newline="")
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")  # it has no last_round
    writer.writeheader()
    for row in _rows(history):
        writer.writerow({name: cells.guard(str(v)) for name, v in row.items() if v is not None})
    text.detach()


def _rows(history: Iterable[Record]) -> Iterator[dict[str, object]]:
    """What the verifier needs of each round and bet, and what else a reader would look for."""
    pair = {}
    for record in history:
        plain = msgspec.to_builtins(record)
        if isinstance(record, PairRecord):
            pair = plain
        elif isinstance(record, RoundRecord):
            own = {name: plain[name] for name in ("game", "id", "at", "status", "multiplier")}
            yield {"operator": "fairhand", **own, **round_inputs(pair, plain)}
        elif isinstance(record, CrashBetRecord):
            own = {name: plain[name] for name in ("id", "at", "status", "table", "seed")}
            own |= {"game": "crash"}
            yield {"operator": "fairhand", **own, **plain["terms"], **crash_inputs(plain)}
