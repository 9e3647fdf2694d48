from unittest import mock

from django.http import HttpResponse
from django.urls import path

from config import urls

# The product has no such switch. Without these two, a move writes and sends no receipt.
# They are plain functions, since a Mock's bookkeeping would flatter the ratio.
UNSIGNED = [
    mock.patch("games.accounts.ledger.Book.sign", lambda *_: None),  # noqa: PT008
    mock.patch("games.accounts.signing.latest", lambda _: (0, [])),  # noqa: PT008
]


def signing(request, wanted):
    mock.patch.stopall()
    if wanted == "off":
        for patch in UNSIGNED:
            patch.start()
    return HttpResponse()


urlpatterns = [
    path("empty", lambda request: HttpResponse()),
    path("signing/<wanted>", signing),
    *urls.urlpatterns,
]
