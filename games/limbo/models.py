from typing import ClassVar

from games.rounds.models import GameRounds, Round


class LimboRound(Round):
    objects: ClassVar[GameRounds] = GameRounds()

    class Meta:
        proxy = True
