from django.urls import path, re_path

from games.crash import views
from games.crash.odds.views import odds_page

urlpatterns = [
    re_path(r"^crash/(?P<slug>chain|crowd)/$", views.table_page, name="crash"),
    path("crash/chains/", views.chains_page, name="chains"),
    path("odds/crash/", odds_page, name="odds-crash"),
]
