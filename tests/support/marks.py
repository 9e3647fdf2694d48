import pytest


def slow(*case):
    """One case of a parametrized test, for `make test-slow`."""
    return pytest.param(*case, marks=pytest.mark.slow)


def slow_but(quick, cases):
    return [case if case == quick else slow(case) for case in cases]
