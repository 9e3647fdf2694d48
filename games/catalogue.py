"""The seed-pair games. Apps, addresses, the lobby, history and the verifier follow from this."""

from importlib import import_module

from games.fair.rules import Rules

SLUGS = ("hilo", "rps", "flip", "dice", "limbo")

GAMES: dict[str, Rules] = {slug: import_module(f"games.{slug}.rules").RULES for slug in SLUGS}
