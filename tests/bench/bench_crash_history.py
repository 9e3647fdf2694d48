import hmac
from hashlib import sha256
from random import Random

from tests.bench.figures import Figure, cpu, least
from tests.support.history import audited
from verifier.audit.crash_history import tracks
from verifier.schemes.bustabit import ERAS, SECOND

TOP, SMALL, LARGE = 2_600_000, 50_000, 500_000


def bare_hashing(count):
    link, salt, digests = SECOND.checkpoint_above(TOP)[1], ERAS[2].salt.encode(), []
    for _ in range(count):
        digests.append(hmac.digest(salt, bytes.fromhex(link), "sha256"))
        link = sha256(link.encode()).hexdigest()
    return digests


def points_of(digests):
    return [max(100, 99 * 2**52 // (2**52 - int(d.hex()[:13], 16))) for d in digests]


def auditing(count):
    points = points_of(bare_hashing(count))
    text = "".join(f"{TOP - i},{p // 100}.{p % 100:02}\n" for i, p in enumerate(points)).encode()

    def work():
        audit = audited(text)
        assert (audit.verdict, audit.verified) == ("verified", count)

    return lambda: cpu(work)


def placing(points, verdict):
    text = "".join(f"{p // 100}.{p % 100:02}\n" for p in points).encode()

    def work():
        assert audited(text).verdict == verdict

    return lambda: cpu(work)


def figures():
    tracks()
    bare, small, large = least(
        5, lambda: cpu(lambda: bare_hashing(SMALL)), auditing(SMALL), auditing(LARGE)
    )
    yield Figure(
        f"{SMALL:,} numbered crash rounds, against their bare hashing", small, bare, "s", 2
    )
    yield Figure("ten times as many, against those", large, small, "s", 12)
    made_up = map(Random(1).randbytes, [32] * 1_000)
    found, ruled_out = least(
        5,
        placing(points_of(bare_hashing(1_000)), "verified"),
        placing(points_of(made_up), "incomplete"),
    )
    yield Figure("placing 1,000 bare crash results, against that hashing", found, bare, "s", 1)
    yield Figure("ruling 1,000 out of every chain, against the same", ruled_out, bare, "s", 6)
