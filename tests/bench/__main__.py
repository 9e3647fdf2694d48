"""`make bench [ARGS="locate audit"]`: each figure beside its baseline from the same run."""

import os
import pkgutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import django

from tests.bench.recorded import Recorded
from tests.support.postgres import URL_VARIABLE, Cluster

FOUND = [
    m.name.removeprefix("bench_")
    for m in pkgutil.iter_modules([str(Path(__file__).parent)])
    if m.name.startswith("bench_")
]
WITH_A_DATABASE = ["move", "stored", "table"]
ONLY_BY_NAME = {"doubts", "pastes"}  # they count wrong answers, and take long
DOC = Path(__file__).parents[2] / "docs" / "performance.md"

parser = ArgumentParser(prog="make bench")
parser.add_argument("parts", nargs="*", help=", ".join(FOUND))
parser.add_argument("--postgres", action="store_true", help="on a throwaway, durable cluster")
parser.add_argument("--record", action="store_true", help="write the figures to performance.md")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(FOUND):
    parser.error(f"no such part: {', '.join(unknown)}. Choose from: {', '.join(FOUND)}.")
usual = WITH_A_DATABASE if asked.postgres else [p for p in FOUND if p not in ONLY_BY_NAME]

recorded, worse = Recorded(DOC, asked.postgres), 0
with Cluster() if asked.postgres else nullcontext() as cluster:
    if cluster:
        os.environ[URL_VARIABLE] = cluster.url
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for part in asked.parts or usual:
        figures = []
        for figure in import_module(f"tests.bench.bench_{part}").figures():
            print(recorded.beside(part, figure), flush=True)
            worse += recorded.is_worse(part, figure)
            figures.append(figure)
        if asked.record and part not in ONLY_BY_NAME:
            recorded.replace(part, figures)
sys.exit(worse > 0 and not asked.record)
