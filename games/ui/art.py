"""Cards, hands and coins as inline SVG. The shapes are the symbols of `ui/sprite.html`."""

from functools import cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.fair import deck
from games.fair.amounts import Figure
from games.fair.deck import RANK_OF
from games.ui import language

SYMBOLS = ("rock", "paper", "scissors", "heads", "tails")

_CORNERS = ((34, 34), (66, 34), (34, 106), (66, 106))
_SIX = (*_CORNERS, (34, 70), (66, 70))
_EIGHT = (*_CORNERS, (34, 58), (66, 58), (34, 82), (66, 82))
_PIPS = {
    2: ((50, 34), (50, 106)),
    3: ((50, 34), (50, 70), (50, 106)),
    4: _CORNERS,
    5: (*_CORNERS, (50, 70)),
    6: _SIX,
    7: (*_SIX, (50, 52)),
    8: (*_SIX, (50, 52), (50, 88)),
    9: (*_EIGHT, (50, 70)),
    10: (*_EIGHT, (50, 46), (50, 94)),
}


def _pip(suit: str, x: int, y: int, size: int, upside_down: bool = False) -> SafeString:
    return format_html(
        '<use href="#suit-{}" x="{}" y="{}" width="{}" height="{}"{}/>',
        *(suit, x - size // 2, y - size // 2, size, size),
        format_html(' transform="rotate(180 {} {})"', x, y) if upside_down else "",
    )


def _face(card: str) -> SafeString:
    rank, suit = card[:-1], card[-1]
    if rank == "A":
        middle = _pip(suit, 50, 70, 46)
    elif RANK_OF[card] in _PIPS:
        pips = ((_pip(suit, x, y, 20, y > 70),) for x, y in _PIPS[RANK_OF[card]])
        middle = format_html_join("", "{}", pips)
    else:
        middle = format_html('<use href="#court-{}"/>{}', rank, _pip(suit, 50, 98, 20))
    index = format_html('<text x="13" y="21">{}</text>{}', rank, _pip(suit, 13, 31, 12))
    return format_html('{0}<g transform="rotate(180 50 70)">{0}</g>{1}', index, middle)


def card_name(code: str) -> str:
    return language.worded(deck.card_name(code))


def card(code: str, small: bool = False) -> SafeString:
    """A full face, or for strips a large rank over one pip."""
    return _card(code, small, get_language())


@cache
def _card(code: str, small: bool, _language: str) -> SafeString:
    if small:
        face = format_html(
            '<text x="50" y="62">{}</text>{}', code[:-1], _pip(code[-1], 50, 100, 50)
        )
    else:
        face = _face(code)
    return format_html(
        '<svg class="card {} {}" viewBox="0 0 100 140" role="img" aria-label="{}" data-outcome="{}">'
        '<rect x="1" y="1" width="98" height="138" rx="8"/>{}</svg>',
        *("small" if small else "full", "red" if code[-1] in "DH" else "black"),
        *(card_name(code), code, face),
    )


def outcome(text: str, small: bool = True) -> SafeString:
    """An outcome as its game shows it. One with no picture is shown as text."""
    if text in RANK_OF:
        return card(text, small)
    if text in SYMBOLS:
        return format_html(
            '<svg class="symbol {0}" viewBox="0 0 100 100" role="img" aria-label="{2}"'
            ' data-outcome="{1}"><use href="#{1}"/></svg>',
            "small" if small else "full",
            text,
            language.local(text),
        )
    return format_html(
        '<span class="figure" data-outcome="{}">{}</span>', text, language.local(Figure(text))
    )
