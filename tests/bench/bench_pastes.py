"""The paste box on generated dialogs.

PASTES=100 takes that many of each kind, PASTES_KIND=honest one kind, and PASTES_SHOW=5 prints so many
of the pastes behind each figure, with their answers.
"""

import logging
import os

from tests.bench.figures import Figure
from tests.support.dialogs.rounds import KINDS
from tests.support.dialogs.scoring import scores


def figures():
    logging.getLogger("django.request").setLevel(logging.ERROR)  # a refusal is an answer here
    count, shown = int(os.environ.get("PASTES", "2000")), int(os.environ.get("PASTES_SHOW", "0"))
    for kind in KINDS:
        if not kind.startswith(os.environ.get("PASTES_KIND", "")):
            continue
        for score in scores(kind, count):
            yield Figure(score.fault, len(score.missed), score.of, "pastes", score.allowed)
            for missed in score.missed[:shown]:
                print(missed)
