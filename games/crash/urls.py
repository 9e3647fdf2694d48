from django.urls import path, re_path

from games.crash import odds_views, views

urlpatterns = [
    re_path(r"^crash/(?P<slug>chain|crowd)/$", views.table_page, name="crash"),
    path("crash/chains/", views.chains_page, name="chains"),
    path("odds/crash/", odds_views.odds_page, name="odds-crash"),
]
