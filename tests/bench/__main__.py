"""`make bench [ARGS="locate audit"]`: each figure beside its baseline from the same run."""

import os
import pkgutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import django

from tests.support.postgres import URL_VARIABLE, Cluster

FOUND = [
    m.name.removeprefix("bench_")
    for m in pkgutil.iter_modules([str(Path(__file__).parent)])
    if m.name.startswith("bench_")
]
WITH_NO_DATABASE = {"audit", "crash_history", "locate", "start"}

parser = ArgumentParser(prog="make bench")
parser.add_argument("parts", nargs="*", help=", ".join(FOUND))
parser.add_argument("--postgres", action="store_true", help="on a throwaway, durable cluster")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(FOUND):
    parser.error(f"no such part: {', '.join(unknown)}. Choose from: {', '.join(FOUND)}.")
parts = asked.parts or [p for p in FOUND if not (asked.postgres and p in WITH_NO_DATABASE)]

missed = 0
with Cluster() if asked.postgres else nullcontext() as cluster:
    if cluster:
        os.environ[URL_VARIABLE] = cluster.url
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print("| work | measured | baseline | ratio | target | |\n|---|---|---|---|---|---|")
    for part in parts:
        for figure in import_module(f"tests.bench.bench_{part}").figures():
            print(figure, flush=True)
            missed += not figure.met
sys.exit(missed > 0)
