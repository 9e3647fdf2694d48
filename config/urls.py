from importlib import import_module

from django.urls import include, path

from config import admin, views
from config.languages import choosing
from games.accounts.access import open_to_tokens
from games.catalogue import GAMES

urlpatterns = [
    *(
        path(f"{slug}/", open_to_tokens(import_module(f"games.{slug}.views").play), name=slug)
        for slug in GAMES
    ),
    path("", include("games.crash.urls")),  # before the odds, whose address takes any slug
    path("", include("verifier.urls")),  # so too
    path("", include("games.odds.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.wallet.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.rounds.urls")),
    path("", include("games.history.urls")),
    path("", include("games.outs.urls")),
    path("language/", choosing.switch, name="language"),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
