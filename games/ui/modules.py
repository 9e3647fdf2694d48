"""What the browser's scripts are given: the games that they can replay, and their words."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.utils import translation

from games.ui import language


def game_modules() -> dict[str, str]:
    """The static name of each module in `fair/games/`, by its game's slug."""
    files = sorted(Path(settings.STATICFILES_DIRS[0], "fair/games").glob("*.js"))
    return {file.stem: f"fair/games/{file.name}" for file in files}


@cache
def addresses() -> str:
    """As JSON for the witness, which every signed-in page carries."""
    return json.dumps({slug: static(name) for slug, name in game_modules().items()})


def words() -> str | None:
    """The static name of the scripts' catalogue. English needs none."""
    locale = translation.to_locale(translation.get_language() or "")
    return f"words/{locale}.js" if language.active() else None
