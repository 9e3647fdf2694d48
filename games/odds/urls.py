from django.urls import path

from games.odds import autoplay, replay, views

urlpatterns = [
    path("odds/", views.index, name="odds"),
    path("odds/auto-play/", autoplay.forecast, name="odds-autoplay"),
    path("odds/<slug:slug>/", views.game_page, name="odds-game"),
    path("odds/<slug:slug>/replay/", replay.replay, name="odds-replay"),
]
