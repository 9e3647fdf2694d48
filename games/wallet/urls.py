from django.urls import path

from games.wallet import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/tokens/", views.manage_tokens, name="tokens"),
    path("account/delete/", views.delete_account, name="delete-account"),
]
