"""Which of a table's columns are worth asking about: only what a check could still use."""

import re
from collections.abc import Collection

from verifier.intake.headings import Column
from verifier.intake.vocabulary import is_of_time

_DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d|\d\d?([-/.])\d\d?\2\d\d|\d\d?:\d\d(?![\d:]*[a-f])")
_ANYTHING, _FIGURE, _SEED = (re.compile(each) for each in (".", r"\d", r"\w{16}"))
# What the values of a column must look like, to be of use to the rounds of a standing.
_OF_USE = {
    **dict.fromkeys(("pay_unchecked", "partly", "not_covered", "unchecked"), _ANYTHING),
    **dict.fromkeys(("result_right", "payout_right", "no_result", "waiting"), _FIGURE),
    **dict.fromkeys(("untied", "no_seeds"), _SEED),
}


def without_dates(columns: list[Column]) -> list[Column]:
    return [each for each in columns if each.field or not _holds_dates(each)]


def could_help(columns: list[Column], standings: Collection[str]) -> bool:
    unread = [value for each in columns if not each.field for value in each.values]
    wanted = {_OF_USE[each] for each in standings if each in _OF_USE}
    return any(form.search(value) for form in wanted for value in unread)


def _holds_dates(column: Column) -> bool:
    if is_of_time(column.heading):
        return True
    return bool(column.values) and all(map(_DATE.match, column.values))
