"""The stand-alone verifier: the browser's own modules, put into one file that needs no server."""

import base64
import hashlib
import posixpath
import re
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.ui import pools

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def _read(name: str) -> str:
    return Path(settings.STATICFILES_DIRS[0], name).read_text(encoding="utf-8")


def _gather(name: str, gathered: dict[str, str]) -> None:
    """Add a module after those it imports, in a scope of its own and otherwise as written."""
    if name in gathered:
        return

    def link(match: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
        _gather(imported, gathered)
        return f'const {match[1].replace(" as ", ": ")} = modules["{imported}"];'

    source = _IMPORT.sub(link, _read(name))
    exported = ", ".join(match[2] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", source)
    gathered[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n'


def _script() -> str:
    gathered: dict[str, str] = {}
    _gather("offline/page.js", gathered)
    return "\n".join(["\nconst modules = {};\n", *gathered.values()])


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    script, style = _script(), _read("offline/page.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # Rendered without the request, so that every copy is the same and names nobody.
    context = {"script": script, "style": style, "policy": policy}
    response = HttpResponse(render_to_string("verifier/offline.html", context))
    response["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    if request.GET.get("download") == "1":
        response["Content-Disposition"] = 'attachment; filename="fairhand-verifier.html"'
    return response
