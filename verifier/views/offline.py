"""The stand-alone verifier: the browser's own modules, put into one file that needs no server."""

import base64
import hashlib
import posixpath
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.catalogue import GAMES
from games.fair.fields import Field
from games.fair.rules import Rules
from games.ui import pools
from games.ui.modules import game_modules, words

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


def _catalogue() -> str:
    name = words()
    return Path(settings.STATICFILES_DIRS[1], name).read_text(encoding="utf-8") if name else ""


def _script(games: dict[str, str]) -> str:
    gathered: dict[str, str] = {}
    for name in (*games.values(), "offline/page.js"):
        _gather(name, gathered)
    entries = ", ".join(f'["{slug}", modules["{name}"]]' for slug, name in games.items())
    start = f'modules["offline/page.js"].start(new Map([{entries}]));\n'
    return "\n".join([_catalogue(), "const modules = {};\n", *gathered.values(), start])


def _params(games: list[Rules]) -> list[tuple[Field, list[str]]]:
    """Each input once, with the slugs of the games that ask for it."""
    asking = defaultdict(list)
    for rules in games:
        for field in rules.params:
            asking[replace(field, parse=str, example="")].append(rules.slug)
    return list(asking.items())


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    modules = game_modules()
    games = [rules for slug, rules in GAMES.items() if slug in modules]
    script, style = _script(modules), _read("offline/page.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # Rendered without the request, so that every copy in a language is the same and names nobody.
    context = {
        "script": script,
        "style": style,
        "policy": policy,
        "games": games,
        "params": _params(games),
        "not_replayed": [rules for rules in GAMES.values() if rules not in games],
    }
    response = HttpResponse(render_to_string("verifier/offline.html", context))
    response["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    if request.GET.get("download") == "1":
        response["Content-Disposition"] = 'attachment; filename="fairhand-verifier.html"'
    return response
