import resource
import subprocess
import sys

from tests.bench.figures import Figure
from tests.support.site import FAIRHAND, clean_environment

PAIR = ("--server-seed", "a", "--client-seed", "b", "--nonce", "1")


def quickest(*command):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(15):
        began = spent()
        subprocess.run(command, env=clean_environment(), capture_output=True, check=True)
        times.append(spent() - began)
    return 1_000 * min(times)


def figures():
    bare = quickest(sys.executable, "-c", "pass")
    for operator in ("fairhand", "stake"):
        took = quickest(*FAIRHAND, "verify", operator, "dice", *PAIR)
        yield Figure(f"`fairhand verify {operator} dice`, start to exit (CPU)", took, bare, "ms", 5)
