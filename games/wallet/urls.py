from django.urls import path

from games.wallet import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete_account, name="delete-account"),
]
