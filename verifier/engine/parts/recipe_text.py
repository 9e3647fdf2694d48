"""A recipe as a line of text, for a casino that has no declaration here. It is parsed, never run.

>>> recipe = parse("hash=hmac-sha256 key=server message=client:nonce:0 read=scaled result=0.00..100.00")
>>> recipe.draw({"server_seed": "def", "client_seed": "abc", "nonce": 1}).outcomes
['43.05']
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from games.fair.amounts import Figure, fixed
from games.fair.fields import Values
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine.parts import readers, results
from verifier.engine.parts.digests import Digest, Draws, Text
from verifier.engine.parts.results import Drawn

LONGEST = 300
INPUTS = {"server": "server_seed", "client": "client_seed", "nonce": "nonce"}
AS_BYTES = {"bytes(server)": "server_seed", "bytes(client)": "client_seed"}
CLASSIC = "(N-0.01*h)/(N-h)"
_WORDS = re.compile("(server|client|nonce)")
_JOINED = r"bytes\((server|client)\)|(server|client|nonce|[0-9:_,|./;#-])+"
_RANGE = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,6}))?\.\.([0-9]{1,9})(?:\.([0-9]{1,6}))?")
_RATIO = re.compile(r"(1|0\.[0-9]{1,4})\*N/(?:h|\(h\+([0-9]{1,4})\)|(\(N-h\)))")
_FACES = ("heads,tails", "tails,heads")

# Each with N, the span that it gives a multiplier's formula.
READERS: dict[str, tuple[readers.Reader, int, str]] = {
    "scaled": (readers.pick, 2**32, phrase("Scale its first four bytes.")),
    "modulo": (readers.word, 2**32, phrase("Take the remainder of its first four bytes.")),
    "unbiased": (
        readers.below,
        2**32,
        phrase("Take the remainder of the first four-byte word that favours no remainder."),
    ),
    "rounded": (
        readers.nearest,
        2**32,
        phrase("Scale its first four bytes, rounding to the nearest."),
    ),
    "top52": (readers.top52, 2**52, phrase("Scale its top 52 bits.")),
    "window": (
        readers.window,
        10**6,
        phrase("Take the remainder of its first run of five hex digits that is under 1,000,000."),
    ),
}
# The form of each part, and an example for when it has another.
_PARTS = {
    "hash": ("(hmac-)?sha(256|512)", "sha256, sha512, hmac-sha256, hmac-sha512"),
    "key": (_JOINED, "server, bytes(server), client_nonce"),
    "message": (_JOINED, "client:nonce:0, server-client-nonce"),
    "shift": ("-?1|0", "-1, 1"),
    "read": ("|".join(READERS), ", ".join(READERS)),
    "result": (
        "|".join((_RANGE.pattern, _RATIO.pattern, re.escape(CLASSIC), *_FACES)),
        "0.00..99.99, 0..36, 0.99*N/(N-h), heads,tails",
    ),
    "bust": ("[1-9][0-9]{0,5}", "33"),
}


@dataclass(frozen=True)
class Joined(Digest):
    """Its key and message are the words `server`, `client` and `nonce`, and what stands between."""

    shift: int = 0  # added to the nonce

    @cached_property
    def _pieces(self) -> tuple[list[str], list[str]]:
        return _WORDS.split(self.key or ""), _WORDS.split(self.message)

    @property
    def inputs(self) -> set[str]:
        return {INPUTS[word] for pieces in self._pieces for word in pieces[1::2]}

    def key_and_message(self, values: Values, cursor: int) -> tuple[Text | None, Text]:
        named = {
            "server": values["server_seed"],
            "client": values.get("client_seed"),
            "nonce": str((values.get("nonce") or 0) + self.shift),
        }

        def filled(text: str, pieces: list[str]) -> Text:
            if text in AS_BYTES:
                return _bytes(values, AS_BYTES[text])
            return "".join([named.get(piece, piece) for piece in pieces])

        key, message = self._pieces
        return self.key and filled(self.key, key), filled(self.message, message)


@dataclass(frozen=True)
class _Made(Digest):
    made: bytes = b""

    def at(self, values: Values, cursor: int) -> bytes:
        return self.made


def _bytes(values: Values, name: str) -> bytes:
    try:
        return bytes.fromhex(values[name])
    except ValueError:
        raise Refusal.of(
            "not_hex", "The recipe takes this seed as bytes, so it must be hex.", name
        ) from None


@dataclass(frozen=True)
class Count:
    """A result that is one of `sides` numbers, or a face of a coin."""

    text: str
    sides: int
    first: int = 0  # in units of the last decimal
    places: int = 0

    def result(self, read: readers.Reader, span: int) -> results.Result:
        if self.text in _FACES:
            return results.Faces(read, self.text.split(","))
        return results.Roll(read, self.sides, self.places, self.first)


@dataclass(frozen=True)
class Ratio:
    """A multiplier, from a number h below N."""

    text: str
    kept: int  # in ten-thousandths
    added: int | None  # to h, where h is the divisor

    def terms(self, h: int, span: int) -> tuple[int, int]:
        above = self.kept * span - (100 * h if self.text == CLASSIC else 0)
        return above, 10_000 * (span - h if self.added is None else max(1, h + self.added))

    def result(self, read: readers.Reader, span: int) -> results.Result:
        return results.Times(
            read, span, lambda h, _: Fraction(*self.terms(h, span)), f"N = {span}; {self.text}"
        )


def result_of(text: str) -> Count | Ratio:
    if text in _FACES:
        return Count(text, 2)
    if text == CLASSIC:
        return Ratio(text, 10_000, None)
    if ratio := _RATIO.fullmatch(text):
        added = None if ratio[3] else int(ratio[2] or 0)
        return Ratio(text, int(Fraction(ratio[1]) * 10_000), added)
    ends = _RANGE.fullmatch(text)
    assert ends is not None
    low, low_part, high, high_part = ends.groups("")
    first, last = int(low + low_part), int(high + high_part)
    if len(low_part) != len(high_part) or not 0 < last - first < 10**9:
        raise _malformed("result", text)
    return Count(text, last - first + 1, first, len(low_part))


@dataclass(frozen=True)
class Recipe:
    digest: Joined
    read: str
    result: Count | Ratio
    bust: int = 0  # a digest that this divides gives 1.00

    def __str__(self) -> str:
        digest = self.digest
        parts = {
            "hash": ("hmac-" if digest.key else "") + digest.algorithm,
            "key": digest.key,
            "message": digest.message,
            "shift": digest.shift,
            "read": self.read,
            "result": self.result.text,
            "bust": self.bust,
        }
        return " ".join(f"{name}={value}" for name, value in parts.items() if value)

    @cached_property
    def _result(self) -> results.Result:
        return self.result.result(*READERS[self.read][:2])

    def as_result(self) -> results.Result:
        return results.Plain(lambda draws, values: self.draw(values, draws.log), self._result.shape)

    def draw(self, values: Values, log: dict[int, list[str]] | None = None) -> Drawn:
        return self.read_from(self.digest.at(values, 0), log)

    def read_from(self, digest: bytes, log: dict[int, list[str]] | None = None) -> Drawn:
        draws = Draws(_Made(None, "", made=digest), {}, log)
        if self.bust and int.from_bytes(digest) % self.bust == 0:
            draws.digest()
            draws.note("digest mod {} = 0 → 1.00", self.bust)
            return Drawn(["1.00"])
        return self._result.draw(draws, {})

    def in_words(self) -> Message:
        digest, result = self.digest, self.result
        named = {"hash": digest.algorithm.upper(), "key": digest.key, "message": digest.message}
        if digest.key:
            said = [phrase("Take the HMAC-{hash} of “{message!s}”, keyed by “{key!s}”.", **named)]
        else:
            said = [phrase("Take the {hash} of “{message!s}”.", **named)]
        if digest.shift:
            said.append(phrase("The nonce is the one shown, {shift:+}.", shift=digest.shift))
        if isinstance(result, Ratio):
            said.append(
                phrase(
                    "Read h from its {where}. The result is {formula} with N = {span:,}, cut to two decimals and at least 1.00.",
                    where=_WHERE.get(self.read, phrase("first four bytes")),
                    formula=result.text,
                    span=READERS[self.read][1],
                )
            )
        elif result.text in _FACES:
            zero, one = result.text.split(",")
            said.append(
                joined(READERS[self.read][2], phrase("0 is {a}, and 1 is {b}.", a=zero, b=one))
            )
        else:
            low, high = (
                fixed(result.first + n, result.places, least=result.places)
                for n in (0, result.sides - 1)
            )
            ends = phrase("That gives {low} to {high}.", low=Figure(low), high=Figure(high))
            said.append(joined(READERS[self.read][2], ends))
        if self.bust:
            said.append(phrase("A digest divisible by {bust} gives 1.00.", bust=self.bust))
        return joined(*said)


_WHERE = {
    "top52": phrase("top 52 bits"),
    "window": phrase("first run of five hex digits under 1,000,000"),
}


def _malformed(part: str, text: str) -> Refusal:
    return Refusal.of(
        "bad_recipe",
        "The recipe's `{part}` cannot be {text}. For example: {examples!s}.",
        "recipe",
        part=part,
        text=quoted(text),
        examples=_PARTS[part][1],
    )


def parse(text: str) -> Recipe:
    if len(text) > LONGEST:
        raise Refusal.of(
            "too_long", "A recipe is limited to {most} characters.", "recipe", most=LONGEST
        )
    parts: dict[str, str] = {}
    for written in text.split():
        name, _, value = written.lower().partition("=")
        if name not in _PARTS or name in parts:
            raise Refusal.of(
                "bad_recipe",
                "The recipe cannot have {text} here. Its parts are name=value, each at most once: {names}.",
                "recipe",
                text=quoted(written),
                names=", ".join(_PARTS),
            )
        parts[name] = value.replace("*n", "*N").replace("(n-", "(N-")
        if not re.fullmatch(_PARTS[name][0], parts[name]):
            raise _malformed(name, value)
    is_keyed = parts.get("hash", "").startswith("hmac")
    for name in ("hash", *["key"] * is_keyed, "message", "read", "result"):
        if name not in parts:
            raise Refusal.of(
                "bad_recipe",
                "The recipe lacks its `{part}`. For example: {examples!s}.",
                "recipe",
                part=name,
                examples=_PARTS[name][1],
            )
    algorithm, shift = parts["hash"].removeprefix("hmac-"), int(parts.get("shift", 0))
    digest = Joined(parts.get("key"), parts["message"], algorithm, shift=shift)
    recipe = Recipe(digest, parts["read"], result_of(parts["result"]), int(parts.get("bust", 0)))
    if digest.key and not is_keyed:
        raise Refusal.of("bad_recipe", "Only an HMAC has a `key` in its recipe.", "recipe")
    if "server_seed" not in digest.inputs:
        raise Refusal.of(
            "bad_recipe", "The recipe's `key` or `message` must hold the word server.", "recipe"
        )
    if recipe.bust and not isinstance(recipe.result, Ratio):
        raise Refusal.of("bad_recipe", "Only a multiplier has a `bust` in its recipe.", "recipe")
    return recipe
