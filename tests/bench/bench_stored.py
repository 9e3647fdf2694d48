"""What a long history costs. Every stored round is the one player's, which is the worst case."""

from contextlib import ExitStack, suppress
from pathlib import Path

from tests.bench.figures import Figure
from tests.bench.serving import HiLoPlayer, cpu_seconds, peak_megabytes, served

LARGE, MEDIUM, SMALL = 10**6, 10**5, 10**3
TURNS, EACH = 41, 20


def with_history(site, rounds):
    """Copies a played round. The copies would fail an audit, but are stored like real ones."""
    player = HiLoPlayer(site)
    while not site.sql("SELECT 1 FROM rounds_round WHERE status = 'won'"):
        player.move()
    ((played, last),) = site.sql("SELECT COUNT(*), MAX(id) FROM rounds_round")
    numbers = f"WITH RECURSIVE n(i) AS (SELECT {played} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {rounds})"
    same = "wallet_id, pair_id, game, params, moves, outcomes, multiplier, rules, edge, max_profit, stake, status, payout, at"
    # The page replays the newest round, so that copy swaps nonces with the original.
    nonce = f"CASE WHEN i = {rounds - 1} THEN {played - 1} ELSE i END"
    site.sql(
        f"UPDATE rounds_round SET nonce = {rounds - 1} WHERE id = {last}",
        f"{numbers} INSERT INTO rounds_round (public_id, nonce, {same})"
        f" SELECT substr(public_id, 10) || i, {nonce}, {same} FROM n, rounds_round WHERE id = {last} ORDER BY i",
        *(
            "INSERT INTO accounts_entry (wallet_id, kind, amount, ref, at)"
            f" SELECT wallet_id, '{kind}', {amount}, public_id, at FROM rounds_round WHERE id > {last}"
            for kind, amount in (("stake", "-stake"), ("payout", "payout"))
        ),
        f"UPDATE rounds_pair SET round_count = {rounds} WHERE stage = 'active'",
    )
    if site.database_url:  # or autovacuum would do it in mid-measurement
        site.sql("ANALYZE")
    player.html = player.client.get("/hilo/").text
    return player


def export_memory(site, player, rounds):
    with player.client.stream("GET", "/account/export.jsonl", timeout=600) as export:
        assert sum(chunk.count(b"\n") for chunk in export.iter_bytes()) > rounds
    return max(map(peak_megabytes, site.children_now()))


def history(player):
    player.client.get("/account/history/").raise_for_status()


def spent(site):
    """The CPU seconds of the worker, and of the PostgreSQL processes that serve it."""
    others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    total = cpu_seconds(site)
    for (pid,) in site.sql(others) if site.database_url else ():
        with suppress(FileNotFoundError, ProcessLookupError):  # it has just closed
            total += int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
    return total


def figures():
    with ExitStack() as stack:
        sites = {size: stack.enter_context(served()) for size in (LARGE, MEDIUM, SMALL)}
        players = {size: with_history(site, size) for size, site in sites.items()}
        memory = [export_memory(sites[size], players[size], size) for size in (LARGE, MEDIUM)]

        def milliseconds(work, size):
            before = spent(sites[size])
            for _ in range(EACH):
                work(players[size])
            return (spent(sites[size]) - before) * 1e3 / EACH

        for name, work in (("a move", HiLoPlayer.move), ("the first page of history", history)):
            turns = [(milliseconds(work, LARGE), milliseconds(work, SMALL)) for _ in range(TURNS)]
            median = sorted(turns, key=lambda turn: turn[0] / turn[1])[TURNS // 2]
            stored = f"with {LARGE:,} rounds stored, against {SMALL:,}"
            yield Figure(f"{name} {stored}", *median, "ms", 1.2)
        exporting = f"exporting {LARGE:,} rounds, against {MEDIUM:,} (peak memory)"
        yield Figure(exporting, *memory, "MB", 1.2)
