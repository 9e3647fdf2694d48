from typing import ClassVar

from games.rounds.models import GameRounds, Round


class HiloRound(Round):
    objects: ClassVar[GameRounds] = GameRounds()

    class Meta:
        proxy = True
