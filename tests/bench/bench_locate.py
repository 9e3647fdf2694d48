from tests.bench.figures import Figure, bare_walk, cpu, least
from verifier.chains import checkpoints
from verifier.engine.walker import Walker
from verifier.schemes.bustabit import SECOND

ROUND = 4_999_999  # as far from a checkpoint as a round can be


def figures():
    round_hash = bare_walk(SECOND.latest[1], SECOND.latest[0] - ROUND)

    def locate():
        checkpoints._index.cache_clear()  # reading the checkpoints counts
        assert checkpoints.locate(round_hash, Walker()).round == ROUND

    def walk():
        assert bare_walk(round_hash, ROUND) == SECOND.anchor

    took, full = least(5, lambda: cpu(locate), lambda: cpu(walk))
    yield Figure(
        "locating a hash at round 4,999,999, against the full walk",
        took * 1e3,
        full * 1e3,
        "ms",
        0.01,
    )
