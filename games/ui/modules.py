"""The games that the browser can replay: those with a module in `static/fair/games/`."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static


def game_modules() -> dict[str, str]:
    """Each module's static name, by its game's slug."""
    files = sorted(Path(settings.STATICFILES_DIRS[0], "fair/games").glob("*.js"))
    return {file.stem: f"fair/games/{file.name}" for file in files}


@cache
def addresses() -> str:
    """As JSON for the witness, which every signed-in page carries."""
    return json.dumps({slug: static(name) for slug, name in game_modules().items()})
