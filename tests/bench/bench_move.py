from tests.bench.figures import Figure
from tests.bench.serving import HiLoPlayer, cpu_seconds, served

TURNS, EACH = 40, 50


def figures():
    with served() as site:
        player, other = HiLoPlayer(site), HiLoPlayer(site)

        def get(path):
            player.client.get(path).raise_for_status()

        spent = dict.fromkeys(
            [("on", player.move), ("off", other.move), ("on", lambda: get("/empty"))], 0
        )
        for turn in range(TURNS + 1):
            for signing, work in spent:
                get(f"/signing/{signing}")
                before = cpu_seconds(site)
                for _ in range(EACH):
                    work()
                # The first turn warms up.
                spent[signing, work] += bool(turn) * (cpu_seconds(site) - before)
        signed, only_the_grant = site.sql("SELECT serial FROM accounts_wallet ORDER BY id")
        assert (signed[0] > TURNS * EACH, only_the_grant[0]) == (True, 1)
    move, unsigned, empty = (each * 1e3 / (TURNS * EACH) for each in spent.values())
    yield Figure(
        "a durable Hi-Lo move over HTTP, against an empty view (CPU)", move, empty, "ms", 6
    )
    yield Figure("that move, against one with no receipt (CPU)", move, unsigned, "ms", 1.15)
