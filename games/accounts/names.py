"""A player's name is data, also in a table's stream. A page words the two that the house makes up."""

from django import template

from games.fair.messages import phrase
from games.ui.language import worded

register = template.Library()


@register.filter
def player_name(player: object) -> str:
    """No username has a space."""
    first, space, tag = str(player).partition(" ")
    if not space:
        return first
    return worded(
        phrase("Guest {tag!s}", tag=tag) if first == "Guest" else phrase("A former player")
    )
