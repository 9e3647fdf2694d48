from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name

import pytest

LINES = [line.split() for line in Path(__file__).with_name("names.txt").read_text().splitlines()]


@pytest.mark.parametrize(("module", "names"), [(line[0], line[1:]) for line in LINES])
def test_every_released_name_is_still_there(module, names):
    assert names
    attrgetter(*names)(resolve_name(module))  # an AttributeError names the one that has gone
