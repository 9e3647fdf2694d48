import math

import pytest

from games.crash import rules
from games.fair.refusal import Refusal

BUSTABIT_SALT = "0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526"


# Real rounds of Bustabit's second chain, recorded by github.com/TahirHameed74/bustabitEverything.
@pytest.mark.parametrize(
    ("round_hash", "point"),
    [
        ("7cf6c6d45e6eaf286eed91dfc7027e5506ae99a5176cf49f3dc48f3b35e2a9a3", 116),
        ("34decbae7c3d2083f66822fda6cf00841b10d4a25aa535ace03c7d7547c93d75", 100),
        ("309e70eb29a74caeba50c806660f86063d578e3d23d359751a31a96087eb64f3", 113),
        ("a3802aa4a4335089e52fad8f83029caf4344625c8096832a2f42ac2159f976a3", 198),
        ("efdba7d46ad3aa2a09ad1029523157154536b70fe6d40400ac5c5b9ea47f5604", 582938),
        ("d7a54c34a7e0d0d319fead7da1320960a5dd658778e23de2d75ac3c0641e6876", 888),
    ],
)
def test_the_chain_formula_gives_bustabits_real_rounds(round_hash, point):
    assert rules.CHAIN.point(rules.chain_digest(round_hash, BUSTABIT_SALT)) == point


def test_the_highest_crash_point_fits_64_bits():
    assert rules.CHAIN.point(b"\xff" * 32) == 99 * 2**52 < 2**63


@pytest.mark.parametrize("multiplier", [101, 150, 200, 1_000, 100_000_000])
def test_the_curve_and_its_inverse_agree(multiplier):
    ms = rules.time_to(multiplier)
    assert ms == math.ceil(math.log(multiplier / 100) / 0.00006)
    assert rules.multiplier_at(ms - 1) < multiplier <= rules.multiplier_at(ms)


def test_a_blank_target_is_the_highest_that_the_max_profit_allows():
    assert rules.choose_target(3 * 10**6, None, 10**7) == 433
    assert rules.choose_target(10**5, None, 10**12) == 100_000_000
    with pytest.raises(Refusal, match="largest stake"):
        rules.choose_target(3 * 10**6, 434, 10**7)
