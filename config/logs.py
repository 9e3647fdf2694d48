"""Logs and error reports that cannot carry a secret."""

import logging
import re
from typing import Any

from django.views.debug import SafeExceptionReporterFilter

from games.fair.refusal import printable

_SEED_LIKE = re.compile(r"[0-9a-f]{48,}")


class OneLine(logging.Formatter):
    """One line an event. A database's error can quote a row, so what looks like a seed is cut."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(process)d %(name)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return printable(_SEED_LIKE.sub("[hidden]", super().format(record)))


class NoLocals(SafeExceptionReporterFilter):
    """Even with debug on, an error page shows no variables: any frame may hold a seed."""

    def get_traceback_frame_variables(self, request: Any, tb_frame: Any) -> list[Any]:  # type: ignore[override]
        return []
