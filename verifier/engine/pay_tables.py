"""Pay tables, kept as text beside their operator and read only when a bet needs one."""

from fractions import Fraction
from functools import cached_property
from pathlib import Path

from verifier.engine.pay import Undecided


class PayTables:
    """A line of the file is a name and its settings, a colon, and the multipliers in order."""

    def __init__(self, module_file: str, name: str = "pays.txt") -> None:
        self.path = Path(module_file).with_name(name)

    @cached_property
    def _rows(self) -> dict[str, list[Fraction]]:
        lines = (line.partition(":") for line in self.path.read_text(encoding="utf-8").splitlines())
        return {
            key: [Fraction(each) for each in pays.split()]
            for key, _, pays in lines
            if key and not key.startswith("#")
        }

    def row(self, *settings: object) -> list[Fraction]:
        key = " ".join(map(str, settings))
        if key not in self._rows:
            raise Undecided.of("no_pay_table", "We have no pay table for {settings}.", settings=key)
        return self._rows[key]
