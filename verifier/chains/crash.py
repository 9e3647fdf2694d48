"""What checks of a crash round share, whoever ran it."""

from collections.abc import Callable, Generator
from fractions import Fraction
from hashlib import sha256

from games.crash import rules
from games.fair import chain, stream
from games.fair.amounts import Figure, Point, hundredths_text, rounded
from games.fair.fields import Field, whole
from games.fair.messages import Message, joined, phrase
from games.fair.point import explain_point
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shell
from verifier.engine.report import Report, Step
from verifier.engine.rounds import Row
from verifier.engine.walker import Walker

COLUMNS = ("round", "outcomes", "hash")  # of a listing
NOT_YET_SHOWN = Message(
    "in_flight", "A round's hash or server seed is shown only once it has crashed. Add it to go on."
)


def _seeds(text: str) -> list[str]:
    seeds = [inputs.seed(each.strip()) for each in text.split(",") if each.strip()]
    if len(seeds) > rules.COUNTED_SEEDS:
        raise Refusal.of(
            "too_many_seeds",
            "Only the first {most} bettors' seeds count; this has {given}.",
            most=rules.COUNTED_SEEDS,
            given=len(seeds),
        )
    return seeds


HASH = Field(
    "hash", phrase("Round hash"), inputs.digest, phrase("The 64 hex digits shown after the crash.")
)
PREVIOUS_HASH = Field(
    "previous_hash",
    phrase("Previous round's hash"),
    inputs.digest,
    phrase("As shown before this round flew."),
)
SALT = Field("salt", phrase("Salt"), inputs.seed)
SERVER_SEED = Field(
    "server_seed",
    phrase("Server seed"),
    inputs.seed,
    phrase("Shown after the crash."),
    verbatim=True,
)
CLIENT_SEEDS = Field(
    "client_seeds",
    phrase("Bettors' seeds"),
    _seeds,
    phrase("Up to three, in order, separated by commas."),
)
ROUND = whole("round", phrase("Round number"), 1, inputs.MAX_NONCE, advanced=True)
SALT_ON_TRUST = Message(
    "salt_on_trust",
    "The salt is taken on trust. It counts only if it was fixed in public before the round.",
)
CLAIMED = claims.field(claims.number, "2.31")


def leading_rows(digest: bytes) -> list[tuple[str, str]]:
    """The house's reading of a digest, as rows of the working."""
    h = stream.leading(digest)
    share = Figure(rounded(Fraction(h, stream.SPAN), 10))
    return [
        (phrase("first 13 digits"), f"{h:013x} = {h}"),
        (phrase("fraction"), joined(f"{h} / 2^52", share, by=" ≈ ")),
    ]


def point_step(table: rules.TableRules, title: str, digest: bytes, command: str) -> Step:
    point = joined(
        explain_point(table.edge), Figure(hundredths_text(table.point(digest))), by=" → "
    )
    rows = [(title, digest.hex()), *leading_rows(digest), (phrase("crash point"), point)]
    return Step(phrase("The crash point"), rows, command)


def crowd_point(report: Report, server_seed: str, client_seeds: list[str]) -> Point:
    digest, title = (
        rules.crowd_digest(server_seed, client_seeds),
        phrase("SHA-512 of the seeds, joined"),
    )
    text = rules.crowd_text(server_seed, client_seeds)
    report.add_step(lambda: point_step(rules.CROWD, title, digest, shell.hash_line(text, "sha512")))
    return rules.CROWD.point(digest)


def check_link(report: Report, round_hash: str, previous: str, *, as_bytes: bool = False) -> None:
    linked = chain.walk(round_hash, 1, as_bytes=as_bytes)
    report.add_step(
        lambda: Step(
            phrase("The link"),
            [(phrase("SHA-256 of this round's hash"), linked)],
            shell.hash_line(bytes.fromhex(round_hash) if as_bytes else round_hash),
        )
    )
    report.check(
        "link",
        linked == previous,
        Message(
            "link",
            "This round's hash hashes to the previous round's, so it was fixed before that one.",
        ),
        Message(
            "broken_link",
            "This round does not follow on from the one before it, as it would if both had been "
            "fixed in advance. Its hash leads to {linked} instead.",
            linked=linked,
        ),
    )


def check_walk(
    report: Report,
    walker: Walker,
    round_hash: str,
    anchor: str,
    most: int,
    *,
    stated: int | None = None,
    as_bytes: bool = False,
) -> None:
    """Walk to a terminating hash, which is `stated` links away where that is known."""
    if stated and stated <= most:
        # In a history, each round is walked only as far as the one that was proved before it.
        (low, goal), (high, start) = sorted(
            [walker.proved.get(anchor, (0, anchor)), (stated, round_hash)]
        )
        walk = walker.seek(goal, start, {bytes.fromhex(goal)}, high - low, as_bytes=as_bytes)
        if ok := (walk.links, walk.reached) == (high - low, goal):
            walker.proved[anchor] = stated, round_hash
    else:
        goals = {bytes.fromhex(anchor)}
        walk = walker.seek(anchor, round_hash, goals, 0 if stated else most, as_bytes=as_bytes)
        ok = walk.found
    if walk.cut_short:
        report.obstacle = Message(
            "limit",
            "The terminating hash is not among the {links:,} links walked so far. The command line has no limit.",
            links=walk.links,
        )
        return
    report.check(
        "chain",
        ok,
        Message(
            "chain",
            "The hash is link {links:,} of the chain behind that terminating hash.",
            links=stated or walk.links,
        ),
        Message(
            "off_chain",
            "The hash does not lead to that terminating hash in {links:,} links.",
            links=stated or most,
        ),
    )


def earlier(
    link: str,
    numbers: range,
    result: Callable[[str], str],
    *,
    end: str | None,
    as_bytes: bool = False,
) -> Generator[Row, None, str]:
    """Rows from this hash back, short of the terminating hash `end`. Returns the hash that is next."""
    for number in numbers:
        if link == end:
            break
        yield str(number), result(link), link
        link = sha256(bytes.fromhex(link) if as_bytes else link.encode()).hexdigest()
    return link
