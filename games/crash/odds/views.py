"""The crash odds page, and its test of crash points pasted from any site."""

import codecs
import io
from collections.abc import Callable
from typing import IO

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.crash import rules
from games.crash.odds import luck_sheets, price_sheets, rigged, rigged_sheets
from games.fair import parsing
from games.fair.amounts import WHOLE, Edge, hundredths_text
from games.fair.fields import Field, read_all, whole
from games.fair.messages import Message, phrase
from games.fair.point import check_target
from games.fair.refusal import Refusal
from games.rounds.odds import edge_field
from games.ui.forms import bind, posted
from games.ui.sheets import sheet_response

MOST_ROUNDS = 100_000
MOST_KB = 64
LEAST_CLAIM = WHOLE // 2


def _as_file(text: str) -> IO[bytes]:
    data = text.replace("\r\n", "\n").encode(errors="replace")
    if len(data) > MOST_KB * 1024:
        raise Refusal.of("paste_too_long", "Paste at most {most} KB.", most=MOST_KB)
    return io.BytesIO(codecs.BOM_UTF8 + data)  # so that its encoding is not guessed


def _claimed_edge(text: str) -> Edge:
    rtp = parsing.decimal(text.removesuffix("%"), 2)
    if not LEAST_CLAIM <= rtp <= WHOLE:
        raise Refusal.of(
            "rtp_out_of_range",
            "Give the RTP in percent, from {least} to 100.",
            least=LEAST_CLAIM // 100,
        )
    return Edge(WHOLE - rtp)


PLAY = (
    edge_field(rules.CHAIN.edge),
    Field(
        "target",
        phrase("Target"),
        lambda t: check_target(parsing.point(t)),
        default="2.00",
        numeric=True,
    ),
    whole("rounds", phrase("Rounds"), 1, MOST_ROUNDS, default="1000"),
    Field("bankroll", phrase("Bankroll"), parsing.chips, default="500", numeric=True),
    Field("stake", phrase("Stake"), parsing.stake, default="10", numeric=True),
)
PASTE = (
    Field(
        "points",
        phrase("Crash points"),
        _as_file,
        help=phrase(
            "One a line or separated, such as 2.31x or 2,31. Up to {most} KB.",
            most=MOST_KB,
        ),
        required=True,
        verbatim=True,  # so that a message's line number is the box's
    ),
    Field(
        "rtp",
        phrase("Claimed RTP, %"),
        _claimed_edge,
        default=hundredths_text(WHOLE - rules.CHAIN.edge),
        numeric=True,
    ),
)


def odds_page(request: HttpRequest, read_file: Callable[[IO[bytes]], list[int]]) -> HttpResponse:
    """The verifier serves it, since that is where files are read."""
    play, errors = read_all(PLAY, request.GET)
    if not errors and play["bankroll"] < play["stake"]:
        errors["bankroll"] = Message(
            "bankroll_too_small", "The bankroll must cover at least one stake."
        )
    if not errors:
        try:
            highest = rules.choose_target(play["stake"], None, settings.MAX_PROFIT)
        except Refusal as refusal:
            errors["stake"] = refusal.message
    context = rigged_sheets.promises()
    data: dict[str, object] = {"rounds_to_tell": rigged_sheets.rounds_to_tell_the_tables_apart()}
    if not errors:
        edge, target = play["edge"], play["target"]
        data["edge"] = hundredths_text(edge)
        context |= {
            "play": play,
            **price_sheets.prices(edge, play["stake"]),
            **price_sheets.busts(edge),
            **luck_sheets.losing_runs(edge, target, play["rounds"]),
            "max_profit": settings.MAX_PROFIT,
            **luck_sheets.going_broke(
                edge, min(target, highest), play["rounds"], play["bankroll"], play["stake"]
            ),
            **price_sheets.cashing_out_by_hand(edge, target),
            **price_sheets.other_sites(),
        }
    typed = posted(PASTE, request.POST)
    if request.method == "POST":
        paste, paste_errors = read_all(PASTE, typed)
        if (upload := request.FILES.get("file")) and upload.file:
            paste_errors.pop("points", None)
            paste["points"] = upload.file
        if "points" not in paste_errors:
            try:
                points = read_file(paste["points"])
            except Refusal as refusal:
                paste_errors["points"] = refusal.message
        errors |= paste_errors
        if not paste_errors:
            report = rigged.examine(points, paste["rtp"])
            context |= rigged_sheets.findings(report, paste["rtp"])
            data |= {"verdict": report.verdict, "rounds_needed": report.rounds_needed}
    context["form"] = bind(PLAY, request.GET, errors) | bind(PASTE, typed, errors)
    return sheet_response(request, "crash/odds.html", context, errors=errors, data=data)
