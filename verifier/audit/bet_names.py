"""A bet as its player and the casino's support know it."""

from datetime import UTC, datetime

from games.fair.messages import Message, joined, phrase
from verifier.audit.checking import Checked
from verifier.audit.quoting_files import as_written
from verifier.audit.statement.pricing import game_name
from verifier.schemes import OPERATORS

_LONGEST = 100


def name_of_bet(checked: Checked) -> Message:
    """Its date, game, stake and number, as far as the file gives them. The stake is exact."""
    evidence, origin = checked.evidence, checked.evidence.origin
    when = ""
    if origin.at is not None:
        moment = datetime.fromtimestamp(origin.at // 1000, UTC)
        when = f"{moment:%Y-%m-%d %H:%M}"
        # A table may give only the day, and seldom says in which zone.
        when = when.removesuffix(" 00:00") if origin.medium.in_cells else f"{when} UTC"
    game = checked.scheme.name if checked.scheme else evidence.game or evidence.game_name
    if game and not checked.scheme:
        game = game_name(evidence.operator, evidence.game, evidence.game_name)
    stake = evidence.inputs.get("stake", "")[:_LONGEST]
    house = OPERATORS.get(evidence.operator)
    unit = "" if house and house.currency else evidence.currency[:12].upper()
    number = (origin.bet_number or origin.bet_id)[:_LONGEST]
    return joined(
        when and as_written(when),
        game and as_written(game),
        stake and phrase("stake {amount!s}", amount=f"{stake} {unit}".strip()),
        number and phrase("bet number {number!s}", number=number),
        by=", ",
    )
