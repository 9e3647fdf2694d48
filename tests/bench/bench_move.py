from tests.bench.figures import Figure
from tests.bench.serving import HiLoPlayer, HiLoProgram, cpu_seconds, served

TURNS, EACH = 40, 50


def figures():
    with served() as site:
        player, other, program = HiLoPlayer(site), HiLoPlayer(site), HiLoProgram(site)

        def get(path):
            player.client.get(path).raise_for_status()

        spent = dict.fromkeys(
            [
                ("on", player.move),
                ("off", other.move),
                ("on", program.move),
                ("on", lambda: get("/empty")),
            ],
            0,
        )
        for turn in range(TURNS + 1):
            for signing, work in spent:
                get(f"/signing/{signing}")
                before = cpu_seconds(site)
                for _ in range(EACH):
                    work()
                # The first turn warms up.
                spent[signing, work] += bool(turn) * (cpu_seconds(site) - before)
        serials = site.sql("SELECT serial FROM accounts_wallet ORDER BY id")
        (by_page,), (only_the_grant,), (by_program,) = serials
        assert (min(by_page, by_program) > TURNS * EACH, only_the_grant) == (True, 1)
    move, unsigned, by_json, empty = (each * 1e3 / (TURNS * EACH) for each in spent.values())
    yield Figure("a durable Hi-Lo move over HTTP, against an empty view", move, empty, "ms", 6)
    yield Figure("that move, against one with no receipt", move, unsigned, "ms", 1.15)
    yield Figure("that move by JSON, against an empty view", by_json, empty, "ms", 4)
