"""What a paste was understood to say."""

from dataclasses import dataclass, field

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
