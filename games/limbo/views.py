from functools import partial

from django.http import HttpRequest, HttpResponse

from games.limbo.models import LimboRound
from games.limbo.rules import RULES
from games.rounds.instant_board import instant_board
from games.rounds.play import play_page
from games.ui.http import page_methods


@page_methods
def play(request: HttpRequest) -> HttpResponse:
    return play_page(request, RULES, LimboRound, partial(instant_board, RULES))
