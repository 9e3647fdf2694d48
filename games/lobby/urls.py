from django.urls import path

from games.lobby import odds_views, replay_views, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("odds/", odds_views.index, name="odds"),
    path("odds/<slug:slug>/", odds_views.game_page, name="odds-game"),
    path("odds/<slug:slug>/replay/", replay_views.replay, name="odds-replay"),
]
