from hashlib import sha256

from verifier.engine.walker import Walker


def test_a_short_walk_after_a_longer_one_from_the_same_hash_meets_its_goal():
    links = ["ab" * 32]
    for _ in range(10):
        links.append(sha256(links[-1].encode()).hexdigest())
    walker = Walker()
    for far in (10, 5):
        walk = walker.seek("commitment", links[0], {bytes.fromhex(links[far])}, far)
        assert (walk.found, walk.links, walk.reached) == (True, far, links[far])
