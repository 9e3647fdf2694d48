from django.urls import path

from games.history import views

urlpatterns = [
    path("account/history/", views.history, name="history"),
    path("account/evidence.jsonl", views.evidence),
    path("account/evidence.txt", views.statements),
    path("account/receipts.txt", views.receipts, name="receipts"),
    path("fair/key", views.key, name="key"),
    path("fair/keys", views.keys, name="keys"),
    path("account/export.jsonl", views.download, {"extension": "jsonl"}, name="export-jsonl"),
    path("account/export.csv", views.download, {"extension": "csv"}, name="export-csv"),
]
