from django.urls import path

from verifier.views import result, rounds

urlpatterns = [
    path("verify/", result.index, name="verify"),
    path("verify/<slug:operator>/<slug:game>/", result.result, name="verify-result"),
    path("rounds/<slug:public_id>/", rounds.round_page, name="round"),
]
