import tempfile

from tests.bench.figures import Figure, bare_walk, cpu, least
from tests.support.site import Site

LINKS = 10_000_000


def figures():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)

        def make():
            site.run("chain", "new", "--length", LINKS, "--bitcoin", 9_000_000).check_returncode()

        made, bare = least(5, lambda: cpu(make), lambda: cpu(lambda: bare_walk("0" * 64, LINKS)))
    yield Figure(f"`chain new` for {LINKS:,}, against a bare `hashlib` loop", made, bare, "s", 1.2)
