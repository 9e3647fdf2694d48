from functools import partial

from django.http import HttpRequest, HttpResponse
from games.coin.models import CoinRound
from games.coin.rules import RULES

from games.rounds.ladder_board import ladder_board
from games.rounds.play import play_page
from games.ui.http import page_methods


@page_methods
def play(request: HttpRequest) -> HttpResponse:
    return play_page(request, RULES, CoinRound, partial(ladder_board, RULES))
