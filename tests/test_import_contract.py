import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
ALLOWED = {"games.wheel.views": "games.rounds.play", "games.lobby.wheel": "games.wheel.views"}
FORBIDDEN = {
    "games.wheel.sideways": "games.dice.rules",
    "games.wheel.upwards": "games.odds.views",
    "games.wheel.listed": "games.catalogue",
    "games.wheel.checked": "verifier.verify",
    "games.wheel.rules": "django",
    "games.dice.wheel": "games.wheel.views",
    "games.rounds.wheel": "games.wheel.views",
}


def test_a_new_game_is_held_to_the_layers_without_being_named(tmp_path):
    for package in ("config", "games", "verifier"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "games/wheel").mkdir()
    (tmp_path / "games/wheel/__init__.py").touch()
    for module, imported in (ALLOWED | FORBIDDEN).items():
        (tmp_path / f"{module.replace('.', '/')}.py").write_text(f"import {imported}\n")

    lint = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    done = subprocess.run(lint, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert dict(re.findall(r"^-\s+(\S+)\s+->\s+(\S+)", done.stdout, re.M)) == FORBIDDEN
