"""What checks of a crash round share, whoever ran it."""

from fractions import Fraction

from games.crash import rules
from games.fair import chain, stream
from games.fair.amounts import Point, hundredths_text, rounded
from games.fair.fields import Field
from games.fair.point import explain_point
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shell
from verifier.engine.report import Report, Step
from verifier.engine.walker import Walker

NOT_YET_SHOWN = "A round's hash or server seed is shown only once it has crashed. Add it to go on."


def _seeds(text: str) -> list[str]:
    seeds = [inputs.seed(each.strip()) for each in text.split(",") if each.strip()]
    if len(seeds) > rules.COUNTED_SEEDS:
        raise Refusal(
            f"Only the first {rules.COUNTED_SEEDS} bettors' seeds count; this has {len(seeds)}."
        )
    return seeds


HASH = Field("hash", "Round hash", inputs.digest, "The 64 hex digits shown after the crash.")
PREVIOUS_HASH = Field(
    "previous_hash", "Previous round's hash", inputs.digest, "As shown before this round flew."
)
SALT = Field("salt", "Salt", inputs.seed)
SERVER_SEED = Field(
    "server_seed", "Server seed", inputs.seed, "Shown after the crash.", verbatim=True
)
CLIENT_SEEDS = Field(
    "client_seeds", "Bettors' seeds", _seeds, "Up to three, in order, separated by commas."
)
CLAIMED = claims.field(claims.number, "2.31")


def point_step(table: rules.TableRules, title: str, digest: bytes, command: str) -> Step:
    h = stream.leading(digest)
    rows = [
        (title, digest.hex()),
        ("first 13 digits", f"{h:013x} = {h}"),
        ("fraction", f"{h} / 2^52 ≈ {rounded(Fraction(h, stream.SPAN), 10)}"),
        ("crash point", f"{explain_point(table.edge)} → {hundredths_text(table.point(digest))}"),
    ]
    return Step("The crash point", rows, command)


def crowd_point(report: Report, server_seed: str, client_seeds: list[str]) -> Point:
    digest = rules.crowd_digest(server_seed, client_seeds)
    command = shell.hash_line(rules.crowd_text(server_seed, client_seeds), "sha512")
    report.steps.append(point_step(rules.CROWD, "SHA-512 of the seeds, joined", digest, command))
    return rules.CROWD.point(digest)


def check_link(report: Report, round_hash: str, previous: str, *, as_bytes: bool = False) -> None:
    linked = chain.walk(round_hash, 1, as_bytes=as_bytes)
    command = shell.hash_line(bytes.fromhex(round_hash) if as_bytes else round_hash)
    report.steps.append(Step("The link", [("SHA-256 of this round's hash", linked)], command))
    report.check(
        "link",
        linked == previous,
        "This round's hash hashes to the previous round's, so it was fixed before that one.",
        f"This round's hash does not hash to the previous round's: it gives {linked}.",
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
    most = min(stated or most, most)
    walk = walker.seek("commitment", round_hash, {bytes.fromhex(anchor)}, most, as_bytes=as_bytes)
    if walk.cut_short:
        report.obstacle = (
            f"The terminating hash is not among the {walk.links:,} links walked so far."
        )
        return
    report.check(
        "chain",
        walk.found and stated in (None, walk.links),
        f"The hash is link {walk.links:,} of the chain behind that terminating hash.",
        f"The hash does not lead to that terminating hash {'in' if stated else 'within'} {stated or most:,} links.",
    )
