"""Text in a spreadsheet cell. A leading apostrophe keeps it from running as a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _needs_guard(text: str) -> bool:
    return text.lstrip("'").lstrip().startswith(_FORMULA_STARTS)


def guard(text: str) -> str:
    """
    >>> guard("=1+1"), guard("'=1+1"), guard("'tis")
    ("'=1+1", "''=1+1", "'tis")
    """
    return f"'{text}" if _needs_guard(text) else text


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell.removeprefix("'") if _needs_guard(cell) else cell
