from django.urls import path, re_path

from games.crash import views

urlpatterns = [
    re_path(r"^crash/(?P<slug>chain|crowd)/$", views.table_page, name="crash"),
    path("crash/chains/", views.chains_page, name="chains"),
]
