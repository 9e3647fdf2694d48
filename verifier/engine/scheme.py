"""How an operator declares its games. The form, the flags and the JSON follow from this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.fair.fields import Field, Values, read_all
from games.fair.refusal import Refusal
from verifier.engine.report import Report
from verifier.engine.walker import WEB_LINKS, Walker


class Scheme(ABC):
    """One game of one operator. Its address is permanent."""

    game: str
    name: str
    evidence: str  # how well the recipe is known to be the operator's
    fields: tuple[Field, ...]

    @abstractmethod
    def check(self, values: Values, walker: Walker) -> Report:
        """May raise a Refusal that names a field, for inputs that do not fit together."""

    def verify(self, inputs: Mapping[str, str], walker: Walker | None = None) -> Report:
        values, errors = read_all(self.fields, inputs)
        if errors:
            return Report(errors=errors)
        try:
            return self.check(values, walker or Walker(WEB_LINKS))
        except Refusal as refusal:
            return Report(errors={refusal.field: refusal.message})


@dataclass(frozen=True)
class Operator:
    slug: str
    name: str
    where: str  # where a player finds each value
    schemes: Sequence[Scheme]

    def scheme(self, game: str) -> Scheme:
        for scheme in self.schemes:
            if scheme.game == game:
                return scheme
        games = ", ".join(scheme.game for scheme in self.schemes)
        raise Refusal(f"No such game is covered for {self.name}. Choose from: {games}.", "game")
