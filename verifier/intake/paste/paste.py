"""What a paste was understood to say."""

from dataclasses import dataclass, field
from fractions import Fraction

from verifier.intake.paste.found import RoundLink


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
    lacking: dict[str, str] = field(default_factory=dict)  # what its game needs besides
    wish: str = ""  # the answer to a request for the impossible
    history: str = ""  # several rounds, as the text of a file for the audit
