import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOUND_BY_DJANGO = {"Command", "DatabaseWrapper", "Migration"}
# A model's name is in stored tables, and the guide to adding an operator shows the other.
PROMISED = {"Chain": ["games/crash/models.py", "verifier/chains/checkpoints.py"]}


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for package in ("config", "games", "verifier"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in ast.parse(path.read_text()).body:
                if isinstance(node, ast.ClassDef) and node.name not in FOUND_BY_DJANGO:
                    places[node.name].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == PROMISED
