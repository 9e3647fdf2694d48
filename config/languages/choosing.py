"""The footer's switch, and addresses that mean the same in every language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from games.ui import language

Handler = Callable[[HttpRequest], HttpResponseBase]

_PLAIN = {"local_figure": language.plain, "local_terms": language.plain_terms}

switch = csrf_exempt(set_language)  # error pages have the switch too, and no token


def respelled_addresses(get_response: Handler) -> Handler:
    """A form names the fields that were typed in its language, and is sent on to the plain address."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or not _PLAIN.keys() & request.GET.keys():
            return get_response(request)
        query = request.GET.copy()
        for marker, plain in _PLAIN.items():
            for name in set(query.pop(marker, ())) & set(query):
                query.setlist(name, [plain(text) for text in query.getlist(name)])
        path = escape_leading_slashes(escape_uri_path(request.path))
        response = HttpResponseRedirect(path)
        response["Location"] = f"{path}?{query.urlencode()}"  # past Django's limit for a redirect
        return response

    return middleware
