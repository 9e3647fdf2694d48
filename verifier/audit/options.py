"""What an audit is told, apart from its evidence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from verifier.audit.findings import Finding
from verifier.audit.scope import Input
from verifier.engine.walker import Walker


@dataclass(frozen=True)
class Options:
    seeds: Mapping[str, str] = field(default_factory=dict)  # commitment -> revealed seed
    operator: str = ""  # for a file that does not say; so too the game
    game: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> heading
    walker: Walker = field(default_factory=Walker)
    on_finding: Callable[[Finding], object] | None = None  # hears every one, kept or not
    seeds_from: Sequence[Input] = ()  # what `seeds` was read from
    processes: int = 1  # that may read and check files. With 1, none is started
