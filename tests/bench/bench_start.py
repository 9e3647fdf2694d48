import subprocess
import sys
from functools import partial

from tests.bench.figures import Figure, children_cpu, least
from tests.support.site import FAIRHAND, clean_environment

PAIR = ("--server-seed", "a", "--client-seed", "b", "--nonce", "1")


def milliseconds(*command):
    began = children_cpu()
    subprocess.run(command, env=clean_environment(), capture_output=True, check=True)
    return 1_000 * (children_cpu() - began)


def figures():
    for operator in ("fairhand", "stake"):
        took, bare = least(
            15,
            partial(milliseconds, *FAIRHAND, "verify", operator, "dice", *PAIR),
            partial(milliseconds, sys.executable, "-c", "pass"),
        )
        yield Figure(
            f"`fairhand verify {operator} dice`, against `python -c pass`", took, bare, "ms"
        )
