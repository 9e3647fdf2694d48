from django.urls import path, re_path

from verifier.views import (
    audit,
    door,
    fairness,
    odds,
    odds_compare,
    offline,
    result,
    rigged,
    rounds,
    systems,
)

urlpatterns = [
    path("verify/", door.index, name="verify"),
    path("fair/", fairness.page, name="fairness"),
    path("verify/offline.html", offline.page, name="offline"),
    path("verify/audit/", door.upload, name="audit"),
    path("account/history/audit/", audit.own_history, name="audit-own"),
    path("verify/<slug:operator>/<slug:game>/", result.result, name="verify-result"),
    path("odds/crash/", rigged.page, name="odds-crash"),
    path("odds/compare/", odds_compare.compare, name="odds-compare"),
    path("odds/systems/", systems.page, name="odds-systems"),
    re_path(
        r"^odds/(?P<operator>[-\w]+)/(?!replay/)(?P<game>[-\w]+)/$",
        odds.game_page,
        name="odds-operator",
    ),
    path("rounds/<slug:public_id>/", rounds.round_page, name="round"),
    re_path(
        r"^crash/(?P<slug>chain|crowd)/(?P<number>[0-9]{1,18})/$",
        rounds.crash_round_page,
        name="crash-round",
    ),
]
