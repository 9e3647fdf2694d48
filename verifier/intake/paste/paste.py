"""What a paste was understood to say."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from verifier.engine.evidence import Evidence
from verifier.intake.paste.links import RoundLink


class Rival(NamedTuple):
    """Another value that an input may have."""

    name: str
    text: str


@dataclass
class Paste:
    operator: str = ""
    game: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was inferred, or left out
    errors: dict[str, str] = field(default_factory=dict)
    obstacle: str = ""  # why it cannot be taken further as it stands
    round_link: RoundLink | None = None
    guessed: set[str] = field(default_factory=set)  # what no label or hash vouches for
    luck: Fraction | None = None  # of a reading that was kept because it fits
    wish: str = ""  # the answer to a request for the impossible
    history: str = ""  # the text of a history file, for the audit
    rounds: list[Evidence] = field(default_factory=list)  # several, for the audit
    rival: Rival | None = None
    is_pasted: bool = False  # rather than typed into named fields
    unlisted: str = ""  # the name or domain of a casino that is not covered
