import hmac
import io
from hashlib import sha256

from games.ui.progress import finish
from tests.bench.figures import Figure, cpu, least
from verifier.audit import engine
from verifier.audit.crash_history import tracks
from verifier.audit.findings import Audit
from verifier.intake.opening import Allowance
from verifier.schemes.bustabit import ERAS, SECOND

TOP, SMALL, LARGE = 2_600_000, 50_000, 500_000


def bare_hashing(count):
    link, salt, digests = SECOND.checkpoint_above(TOP)[1], ERAS[2].salt.encode(), []
    for _ in range(count):
        digests.append(hmac.digest(salt, bytes.fromhex(link), "sha256"))
        link = sha256(link.encode()).hexdigest()
    return digests


def auditing(count):
    digests = bare_hashing(count)
    points = (max(100, 99 * 2**52 // (2**52 - int(d.hex()[:13], 16))) for d in digests)
    text = "".join(f"{TOP - i},{p // 100}.{p % 100:02}\n" for i, p in enumerate(points)).encode()

    def work():
        audit = finish(engine.run(Audit(), [io.BytesIO(text)], Allowance()))
        assert (audit.verdict, audit.verified) == ("verified", count)

    return lambda: cpu(work)


def figures():
    tracks()
    bare, small, large = least(
        5, lambda: cpu(lambda: bare_hashing(SMALL)), auditing(SMALL), auditing(LARGE)
    )
    yield Figure(f"{SMALL:,} numbered crash rounds (CPU)", small, bare, "s", 2)
    yield Figure("ten times the rows", large, small, "s", 12)
