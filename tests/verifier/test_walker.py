from hashlib import sha256

from verifier.chains.crash import check_walk
from verifier.engine.report import Report
from verifier.engine.walker import Walker


def test_one_walker_finds_an_earlier_round_on_the_chain_after_a_later_one():
    hashes = ["ab" * 32]
    for _ in range(10):
        hashes.insert(0, sha256(hashes[0].encode()).hexdigest())
    walker, report = Walker(), Report()
    for stated, really in [(10, 10), (5, 5), (3, 4)]:
        check_walk(report, walker, hashes[really], hashes[0], 100, stated=stated)
    assert [check.ok for check in report.checks] == [True, True, False]
