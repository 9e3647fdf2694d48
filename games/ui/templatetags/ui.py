"""Filters and components that every template has without loading them."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils import translation
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from games.fair import amounts, messages, parsing
from games.fair.amounts import Figure
from games.fair.refusal import Refusal
from games.ui import art, language, modules
from games.ui.forms import Bound
from games.ui.sheets import Sheet, without_idle_zeros

register = template.Library()
_HASH = re.compile(r"“?\b((?:0x)?[0-9a-f]{64})\b”?")

register.filter("outcome", art.outcome)
register.filter("card_name", art.card_name)
register.filter("worded", language.worded)
register.filter("refilled", language.refilled)
register.simple_tag(modules.addresses, name="game_module_addresses")


@register.filter
def cell(value: object) -> str:
    """A message, a figure or a term in the reader's language, and any other text as it is."""
    if isinstance(value, SafeString):
        return value
    value = without_idle_zeros(value)
    return language.worded(value) if isinstance(value, messages.Message) else language.local(value)


@register.filter
def local(value: object) -> str:
    """For a figure or a term that is plain text, as in a record. Never for somebody's own text."""
    return cell(value if isinstance(value, messages.Message) else Figure(value))


class _MarkingCode:
    """Marks the code in a message's own words, so that a backtick in someone's data stays one."""

    local = staticmethod(language.local)

    def gettext(self, message: str, /) -> str:
        return self._marked(translation.gettext(message))

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return self._marked(translation.ngettext(singular, plural, count))

    def _marked(self, text: str) -> str:
        return re.sub("`([^`]+)`", "\x02\\1\x03", text)


@register.filter
def prose(text: str) -> SafeString:
    """As `worded`, for the body of a page: what stands between backticks shows as code.

    A hash is cut short by the stylesheet until it is tapped.
    """
    marked: str = escape(messages.worded(text, _MarkingCode()))
    marked = _HASH.sub(r'<code class="clipped" tabindex="-1">\1</code>', marked)
    return SafeString(re.sub("\x02([^\x02\x03]*)\x03", r"<code>\1</code>", marked))


def chips(amount: int) -> str:
    return amounts.chips_text(amount, grouped=True)


def money(amount: int) -> str:
    return amounts.money_text(amount)


@register.filter
def tappable(amount: int) -> str:
    """As `money`, and a tap or the keyboard's focus shows the exact figure. Not for in a button."""
    cut, exact = cell(money(amount)), cell(chips(amount))
    if cut == exact:
        return cut
    return format_html('<span class="amount" tabindex="0" data-exact="{}">{}</span>', exact, cut)


def percent(share: Fraction, places: int = 2) -> str:
    """With no trailing zeros, and a small share is not rounded to nothing.

    >>> percent(Fraction(99, 200), 4), percent(Fraction(1, 10)), percent(Fraction(1, 10**6))
    ('49.5%', '10%', '<0.01%')
    """
    units = round(share * 100 * 10**places)
    if share > 0 and not units:
        return Figure(f"<{amounts.fixed(1, places, least=0)}%")
    return Figure(f"{amounts.fixed(units, places, least=0, grouped=True)}%")


def edge_percent(edge: int) -> str:
    """Without its sign."""
    return amounts.fixed(edge, 2, least=0, grouped=True)


def times(multiplier: int) -> str:
    return Figure("×" + amounts.multiplier_text(multiplier, grouped=True))


def hundredths(value: int) -> str:
    return amounts.hundredths_text(value, grouped=True)


def count(number: int) -> str:
    return Figure(f"{number:,}")


def one_in(chance: Fraction) -> str:
    odds = 1 / chance
    places = 2 if odds < 10 and odds.denominator > 1 else 0
    return messages.phrase("1 in {odds}", odds=amounts.rounded(odds, places))


def _register_local(write: Callable[..., str]) -> None:
    """As a filter it follows the language. Called from Python it stays plain, for JSON and CSV."""
    register.filter(write.__name__, wraps(write)(lambda *given: cell(write(*given))))


for _write in (chips, money, percent, edge_percent, times, hundredths, count, one_in):
    _register_local(_write)
_register_local(amounts.rounded)


@register.filter
def large(text: str) -> SafeString:
    return art.outcome(text, small=False)


@register.filter("hash")
def copyable(text: str) -> SafeString:
    """Cut short by the stylesheet, whole in the markup, and copied by a click."""
    return format_html(
        '<span class="hash"><code>{}</code><button type="button" class="copy js" data-copy>'
        "{}</button></span>",
        text,
        translation.gettext("Copy"),
    )


@register.inclusion_tag("ui/field.html")
def field(
    bound: Bound, disabled: object = False, propose: bool = False, prefix: str = ""
) -> dict[str, Any]:
    """A `prefix` keeps its ids apart from those of the same field in another form."""
    shown_as = "figure" if bound.field.numeric else bound.field.shown_as
    return {
        "bound": bound,
        "field": bound.field,
        "disabled": disabled,
        "propose": propose,
        "prefix": prefix,
        "shown_as": shown_as if language.active() else "",
    }


@register.simple_tag
def script_words() -> str:
    """The catalogue for `static/fair/words.js`, which must come before any module runs."""
    name = modules.words()
    return format_html('<script src="{}" defer></script>', static(name)) if name else ""


@register.inclusion_tag("ui/table.html", name="table")
def show_sheet(sheet: Sheet) -> dict[str, Any]:
    return {"sheet": sheet}


@register.simple_tag(takes_context=True)
def same_edge(context: template.RequestContext) -> str:
    """The query that takes the edge being tried to another odds page."""
    try:
        edge = parsing.edge(context.request.GET.get("edge", ""))
    except Refusal:
        return ""
    return f"?edge={amounts.hundredths_text(edge)}"
