from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import signing


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "verifier/fairness.html", {"keys": signing.public_keys()})
