"""The operators by slug. Each is imported when first wanted, so one check pays for only one."""

import pkgutil
import sys
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module

from verifier.engine.scheme import Operator, Scheme


class _Operators(Mapping[str, Operator]):
    @cached_property
    def _modules(self) -> list[str]:
        found = pkgutil.iter_modules(sys.modules[__package__].__path__)
        return [module.name for module in found if not module.name.startswith("_")]

    @staticmethod
    @cache
    def _load(module: str) -> Operator:
        operator: Operator = import_module(f"{__package__}.{module}").OPERATOR
        return operator

    @cached_property
    def _all(self) -> dict[str, Operator]:
        return {operator.slug: operator for operator in map(self._load, self._modules)}

    def games(self) -> Iterator[tuple[Operator, Scheme]]:
        """Of every real house, so not those that stand for any casino."""
        for operator in self.values():
            if operator.slug not in ("any", "custom"):
                yield from ((operator, scheme) for scheme in operator.schemes)

    def on_pairs(self, game: str) -> list[tuple[Operator, Scheme]]:
        """Each house that draws this game from a seed pair."""
        return [
            (house, each) for house, each in self.games() if each.game == game and each.is_on_pair
        ]

    def __getitem__(self, slug: str) -> Operator:
        module = slug.replace("-", "_")
        if module in self._modules and (operator := self._load(module)).slug == slug:
            return operator
        return self._all[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


OPERATORS = _Operators()
