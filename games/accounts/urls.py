from django.urls import path

from games.accounts import views

urlpatterns = [
    path("account/guest/", views.guest, name="guest"),
    path("account/sign-up/", views.sign_up, name="sign-up"),
    path("account/sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("account/sign-out/", views.sign_out, name="sign-out"),
    path("account/password/", views.change_password, name="password"),
]
