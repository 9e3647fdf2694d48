from typing import ClassVar

from games.rounds.models import GameRounds, Round


class CoinRound(Round):
    objects: ClassVar[GameRounds] = GameRounds()

    class Meta:
        proxy = True
