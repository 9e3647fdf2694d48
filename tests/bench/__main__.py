"""`make bench [ARGS="locate audit"]`: each figure beside its baseline from the same run."""

import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

FOUND = [
    m.name
    for m in pkgutil.iter_modules([str(Path(__file__).parent)])
    if m.name.startswith("bench_")
]

missed = 0
print("| work | measured | baseline | ratio | target | |\n|---|---|---|---|---|---|")
for name in [f"bench_{wanted}" for wanted in sys.argv[1:]] or FOUND:
    for figure in import_module(f"tests.bench.{name}").figures():
        print(figure, flush=True)
        missed += not figure.met
sys.exit(missed > 0)
