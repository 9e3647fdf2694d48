"""What a long history costs. Every stored round is the one player's, which is the worst case."""

from contextlib import ExitStack
from statistics import median

from tests.bench.figures import Figure, seconds
from tests.bench.serving import HiLoPlayer, peak_megabytes, served

SAMPLES = 400


def with_history(site, rounds):
    """Copies a played round. The copies would fail an audit, but are stored like real ones."""
    player = HiLoPlayer(site)
    while not site.sql("SELECT 1 FROM rounds_round WHERE status = 'won'"):
        player.move()
    ((played,),) = site.sql("SELECT COUNT(*) FROM rounds_round")
    numbers = f"WITH RECURSIVE n(i) AS (SELECT {played} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {rounds})"
    same = "wallet_id, pair_id, game, params, moves, outcomes, multiplier, rules, edge, max_profit, stake, status, payout, at"
    site.sql(
        f"{numbers} INSERT INTO rounds_round (public_id, nonce, {same})"
        f" SELECT substr(public_id, 10) || i, i, {same} FROM n, rounds_round WHERE status = 'won' ORDER BY i",
        *(
            "INSERT INTO accounts_entry (wallet_id, kind, amount, ref, at)"
            f" SELECT wallet_id, '{kind}', {amount}, public_id, at FROM rounds_round WHERE nonce >= {played}"
            for kind, amount in (("stake", "-stake"), ("payout", "payout"))
        ),
        f"UPDATE rounds_pair SET round_count = {rounds} WHERE stage = 'active'",
    )
    player.html = player.client.get("/hilo/").text
    return player


def export_memory(site, player, rounds):
    with player.client.stream("GET", "/account/export.jsonl", timeout=600) as export:
        assert sum(chunk.count(b"\n") for chunk in export.iter_bytes()) > rounds
    return peak_megabytes(site)


def history(player):
    player.client.get("/account/history/").raise_for_status()


def figures():
    with ExitStack() as stack:
        sites = {size: stack.enter_context(served()) for size in (10**6, 10**5, 10**3)}
        players = {size: with_history(site, size) for size, site in sites.items()}
        memory = [export_memory(sites[size], players[size], size) for size in (10**6, 10**5)]
        for name, work in (("a move", HiLoPlayer.move), ("the first page of history", history)):
            turns = [
                [seconds(lambda: work(players[size])) for size in (10**6, 10**3)]  # noqa: B023
                for _ in range(SAMPLES)
            ]
            large, small = (median(each) * 1e3 for each in zip(*turns, strict=True))
            yield Figure(
                f"{name} with 1,000,000 rounds stored, against 1,000", large, small, "ms", 1.2
            )
        yield Figure(
            "exporting 1,000,000 rounds, against 100,000 (peak memory)", *memory, "MB", 1.2
        )
