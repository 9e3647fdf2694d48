"""JSON as typed records, with a refusal that names the field."""

from typing import Any, TypeVar, overload

import msgspec

from games.fair.refusal import Refusal

T = TypeVar("T")


@overload
def typed(record: object, kind: type[T], *, strict: bool = True) -> T: ...
@overload
def typed(record: object, kind: Any, *, strict: bool = True) -> Any: ...
def typed(record: object, kind: Any, *, strict: bool = True) -> Any:
    """Where it need not be `strict`, a number may be written as text."""
    try:
        return msgspec.convert(record, kind, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal.of("malformed", "{what}.", what=str(error).replace("$.", "")) from None
