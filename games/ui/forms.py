"""Declared fields, with what was typed into them and what was wrong with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from games.fair.fields import Field
from games.fair.refusal import Refusal
from games.ui import language

LONGEST_ECHO = 70_000


@dataclass(frozen=True)
class Bound:
    field: Field
    value: str
    error: str


def posted(fields: Iterable[Field], form: Mapping[str, Any]) -> dict[str, str]:
    """What a form sent for these fields, with its numbers in their plain spelling."""
    return {
        field.name: language.plain(form[field.name]) if field.numeric else form[field.name]
        for field in fields
        if field.name in form
    }


def bind(
    fields: Iterable[Field], typed: Mapping[str, Any], errors: Mapping[str, str] | Refusal | None
) -> dict[str, Bound]:
    messages = {errors.field: errors.message} if isinstance(errors, Refusal) else errors or {}
    return {
        field.name: Bound(
            field,
            typed.get(field.name, "")[:LONGEST_ECHO].replace("\0", "\ufffd"),
            messages.get(field.name, ""),
        )
        for field in fields
    }
