from tests.bench.figures import Figure
from tests.bench.serving import HiLoPlayer, cpu_seconds, served

TURNS, EACH = 10, 200


def figures():
    with served() as site:
        player = HiLoPlayer(site)
        spent = dict.fromkeys(
            [player.move, lambda: player.client.get("/empty").raise_for_status()], 0
        )
        for turn in range(TURNS + 1):
            for work in spent:
                before = cpu_seconds(site)
                for _ in range(EACH):
                    work()
                spent[work] += bool(turn) * (cpu_seconds(site) - before)  # the first warms up
    move, empty = (each * 1e3 / (TURNS * EACH) for each in spent.values())
    yield Figure(
        "a durable Hi-Lo move over HTTP, against an empty view (CPU)", move, empty, "ms", 15
    )
