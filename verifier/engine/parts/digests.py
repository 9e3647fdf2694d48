"""How seeds become digests, and the digests of one round in the order that they are used."""

import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from string import Formatter

from games.fair.fields import Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.fair.stream import keyed
from verifier.engine import shell
from verifier.engine.report import Step

Text = str | bytes


@dataclass(frozen=True)
class Digest:
    """`key` and `message` name inputs in braces. `{cursor}` numbers the digests of a round.

    A digest that does not fit this is a subclass with its own `key_and_message` and `inputs`.
    """

    key: str | None  # None for a plain hash
    message: str
    algorithm: str = "sha256"
    key_is_hex: bool = False  # it stands for its bytes
    one_a_draw: bool = False  # each draw takes a digest of its own, and not the next word
    first_cursor: int = 0

    @property
    def inputs(self) -> set[str]:
        return _named_in((self.key or "") + self.message)

    def key_and_message(self, values: Values, cursor: int) -> tuple[Text | None, Text]:
        named = values | {"cursor": cursor}
        key = None if self.key is None else self.key.format_map(named)
        message = self.message.format_map(named)
        return bytes.fromhex(key) if key and self.key_is_hex else key, message

    def at(self, values: Values, cursor: int) -> bytes:
        key, message = self.key_and_message(values, cursor)
        if key is None:
            return hashlib.new(self.algorithm, _encoded(message)).digest()
        return hmac.digest(_encoded(key), _encoded(message), self.algorithm)

    def for_pair(self, values: Values) -> Callable[[Values], bytes]:
        """`at`, for many rounds of one pair. It takes the cursor from the values."""
        is_keyed_once = type(self) is Digest and not {"nonce", "cursor"} & _named_in(self.key or "")
        key, _ = self.key_and_message(values, self.first_cursor)
        if key is None or not is_keyed_once:
            return lambda named: self.at(named, named["cursor"])
        digest, message = keyed(_encoded(key), self.algorithm), self.message.format_map
        return lambda named: digest(message(named).encode())

    def step(self, values: Values, cursor: int, title: str, rows: list[tuple[str, str]]) -> Step:
        key, message = self.key_and_message(values, cursor)
        name, command = self.algorithm.upper(), shell.hash_line(message, self.algorithm)
        if key is not None:
            name, command = f"HMAC-{name}", shell.hmac_line(key, message, self.algorithm)
        shown = message if isinstance(message, str) else message.hex()
        return Step(
            title,
            [(phrase("message"), shown), (name, self.at(values, cursor).hex()), *rows],
            command,
        )


def _named_in(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def _encoded(text: Text) -> bytes:
    return text.encode() if isinstance(text, str) else text


Hmac = Digest
STREAM = Hmac("{server_seed}", "{client_seed}:{nonce}:{cursor}")  # Stake's, and widely copied


def plain(message: str, algorithm: str) -> Digest:
    return Digest(None, message, algorithm)


def no_result() -> Refusal:
    return Refusal.of(
        "no_result", "This operator's recipe gives no result for these seeds.", "server_seed"
    )


@dataclass
class Draws:
    """Readers take from this. With a `log`, they also say what they made of each draw."""

    source: Digest
    values: Values
    log: dict[int, list[str]] | None = None  # by cursor
    cursor: int = field(init=False)
    unread: bytes = b""

    def __post_init__(self) -> None:
        self.cursor = self.source.first_cursor - 1

    def digest(self, cursor: int | None = None) -> bytes:
        """The next digest, whole, or the one at a cursor. Words then come from that one."""
        self.cursor = self.cursor + 1 if cursor is None else cursor
        self.unread = self.source.at(self.values, self.cursor)
        if self.log is not None:
            self.log.setdefault(self.cursor, [])
        return self.unread

    def begin(self) -> None:
        """A reader of words starts each draw with this."""
        if self.source.one_a_draw:
            self.digest()

    def word(self) -> int:
        if not self.unread:
            is_first = self.cursor < self.source.first_cursor
            if not is_first and (self.source.one_a_draw or "cursor" not in self.source.inputs):
                raise no_result()
            self.digest()
        word, self.unread = self.unread[:4], self.unread[4:]
        return int.from_bytes(word)

    def note(self, line: str, *values: object) -> None:
        """A line of the working, with `{}` for each value. It is arithmetic, so the same in any language."""
        if self.log is not None:
            self.log[self.cursor].append(line.format(*values))

    def means(self, outcome: object) -> None:
        if self.log is not None and self.log[self.cursor]:
            self.log[self.cursor][-1] += f" → {outcome}"

    def steps(self) -> list[Step]:
        steps, count = [], 0
        for cursor, lines in (self.log or {}).items():
            rows: list[tuple[str, str]] = [
                (phrase("draw {n}", n=n), line) for n, line in enumerate(lines, count)
            ]
            steps.append(
                self.source.step(self.values, cursor, phrase("Digest {n}", n=cursor), rows)
            )
            count += len(lines)
        return steps


class PairDraws(Draws):
    """Those of one round after another, with no working. It changes the values that it is given."""

    def __init__(self, source: Digest, values: Values) -> None:
        super().__init__(source, values)
        self.at = source.for_pair(values)

    def of_round(self, nonce: int) -> "PairDraws":
        self.values["nonce"], self.cursor, self.unread = nonce, self.source.first_cursor - 1, b""
        return self

    def digest(self, cursor: int | None = None) -> bytes:
        self.cursor = self.values["cursor"] = self.cursor + 1 if cursor is None else cursor
        self.unread = self.at(self.values)
        return self.unread
