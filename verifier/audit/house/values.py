"""Reading an export's fields. A value of the wrong kind is damage, and refused as that."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from games.fair import parsing
from games.fair.amounts import Chips, Edge, chips_text
from games.fair.refusal import Refusal
from games.fair.rules import Terms
from verifier.engine import inputs

T = TypeVar("T")
Record = Mapping[str, Any]

_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_HASH = re.compile("[0-9a-f]{64}")


def need(record: Record, name: str, kind: type[T]) -> T:
    value = record.get(name)
    if type(value) is not kind:
        raise Refusal(f"`{name}` should be {_KINDS[kind]}.")
    return value


def texts(record: Record, name: str) -> list[str]:
    values = need(record, name, list)
    if len(values) > inputs.MAX_DRAWS:
        raise Refusal(f"`{name}` is limited to {inputs.MAX_DRAWS:,} entries.")
    for value in values:
        if type(value) is not str:
            raise Refusal(f"`{name}` should be a list of texts.")
    return values


def count(record: Record, name: str) -> int:
    value = need(record, name, int)
    if not 0 <= value <= inputs.MAX_NONCE:
        raise Refusal(f"`{name}` should be from 0 to {inputs.MAX_NONCE:,}.")
    return value


def seed(record: Record, name: str) -> str:
    try:
        return inputs.seed(need(record, name, str))
    except Refusal as refusal:
        raise Refusal(f"`{name}`: {refusal.message}") from None


def digest(record: Record, name: str) -> str:
    if not _HASH.fullmatch(value := need(record, name, str)):
        raise Refusal(f"`{name}` should be 64 lower-case hex digits.")
    return value


@lru_cache(4_096)
def number(text: str, name: str, places: int) -> int:
    try:
        return parsing.decimal(text, places)
    except Refusal as refusal:
        raise Refusal(f"`{name}`: {refusal.message}") from None


def amount(record: Record, name: str, places: int = 6) -> int:
    return number(need(record, name, str), name, places)


def optional(record: Record, name: str, places: int = 6) -> int | None:
    return None if record.get(name) is None else amount(record, name, places)


def terms(record: Record) -> Terms:
    given = need(record, "terms", dict)
    return Terms(
        Edge(amount(given, "edge", 2)), Chips(amount(given, "max_profit")), count(given, "rules")
    )


@lru_cache(4_096)
def outside_the_rules(stake: int, offered: Terms) -> str:
    """Why the rules allow no such stake or terms; empty if they do."""
    try:
        parsing.stake(chips_text(stake))
        parsing.max_profit(chips_text(offered.max_profit))
        parsing.check_edge(offered.edge)
    except Refusal as refusal:
        return f"The stake or the terms are outside the rules. {refusal.message}"
    return ""
