"""What the readers of dialogs, JSON and links pick out, before any of it is given a place."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Label:
    name: str  # an input's name, or one of the roles in `labels.py`
    pair: str = ""  # "active", "previous" or "next", where a dialog shows several seed pairs


@dataclass(frozen=True)
class RoundLink:
    """A link to a round's public record. Only a crash round has a table."""

    host: str
    table: str
    key: str


@dataclass
class Found:
    labelled: list[tuple[Label, str]] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)  # text under no label
    mentions: list[str] = field(default_factory=list)  # text that may hold names, but no values
    values: list[str] = field(default_factory=list)  # under keys that we do not know
    round_link: RoundLink | None = None
