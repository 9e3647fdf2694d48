import tempfile

from tests.bench.figures import Figure, bare_walk, seconds
from tests.support.site import Site

LINKS = 10_000_000


def figures():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)

        def make():
            site.run("chain", "new", "--length", LINKS, "--bitcoin", 9_000_000).check_returncode()

        turns = [(seconds(make), seconds(lambda: bare_walk("0" * 64, LINKS))) for _ in range(3)]
    made, bare = map(min, zip(*turns, strict=True))
    yield Figure("`chain new` for 10,000,000, start-up included", made, bare, "s", 1.2)
