"""The one way to say no to a person."""

from typing import Self

from games.fair.messages import Message, code_of


class Refusal(Exception):
    """An input or a move that cannot be taken. The message says why, and what to do instead."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    @classmethod
    def of(cls, code: str, text: str, field: str = "", /, **values: object) -> Self:
        """
        >>> refusal = Refusal.of("too_many", "Use at most {most}.", "moves", most=3)
        >>> refusal.code, refusal.message, refusal.field
        ('too_many', 'Use at most 3.', 'moves')
        """
        return cls(Message(code, text, **values), field)

    @property
    def code(self) -> str:
        return code_of(self.message) or "refused"


class Stale(Refusal):
    """The form was sent twice, or from a page that no longer shows the present state."""


class NotSignedIn(Refusal):
    """The request has no session, or a token that is not in force."""


class Later(Refusal):
    """The same request will do after this many `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def quoted(text: str, most: int = 40) -> str:
    """Someone's text, made short and printable enough to stand inside a message."""
    shown = printable(text[:most])
    return f"“{shown}…”" if len(text) > most else f"“{shown}”"


def printable(text: str) -> str:
    r"""Text with whatever a terminal would obey, or an eye would miss, spelled out.

    >>> print(printable("a\x1b[2J\u200b"))
    a\x1b[2J\u200b
    """
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
