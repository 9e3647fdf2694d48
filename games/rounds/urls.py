from django.urls import path

from games.rounds import views

urlpatterns = [path("account/seeds/", views.seeds_page, name="seeds")]
