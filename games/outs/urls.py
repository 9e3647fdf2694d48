from django.urls import path

from games.outs import views

urlpatterns = [
    path("outs/", views.calculator, name="outs"),
    path("outs/drill/", views.drill, name="outs-drill"),
]
