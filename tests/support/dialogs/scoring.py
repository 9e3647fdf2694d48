"""What the paste box answers to generated pastes, against what it must."""

from dataclasses import dataclass

from django.test import Client

from tests.support.dialogs.pastes import Paste, paste
from tests.support.dialogs.rounds import HONEST, SHORT_PAYOUT


@dataclass(frozen=True)
class Answered:
    paste: Paste
    answer: dict

    @property
    def verdict(self):
        return self.answer["verdict"]

    @property
    def passed_payout(self):
        return any(
            each["name"] == "payout" and each["ok"] for each in self.answer.get("checks", ())
        )

    @property
    def is_false(self):
        if self.paste.kind == HONEST:
            return self.verdict == "mismatch"
        # With its captions gone a payout may go unread, and the result is still true.
        is_unread = self.paste.kind == SHORT_PAYOUT and not (
            self.paste.is_plain or self.passed_payout
        )
        return self.verdict == "verified" and not is_unread

    @property
    def is_right(self):
        if self.paste.kind != HONEST:
            return self.verdict == "mismatch"
        return self.verdict == "verified" and (self.passed_payout or not self.paste.has_payout)

    def __str__(self):
        said = {name: self.answer.get(name) for name in ("summary", "errors", "read")}
        head = f"=== {self.paste.kind} {self.paste.number} ({self.paste.about}): {self.verdict}"
        return f"{head}\n{self.paste.text}\n--- {said}\n"


@dataclass(frozen=True)
class Score:
    fault: str
    missed: list
    of: int
    allowed: float  # as a share


def scores(kind, count):
    client, answered = Client(headers={"host": "localhost"}), []
    for number in range(count):
        made = paste(kind, number)
        response = client.post("/verify/", {"q": made.text, "format": "json"})
        answered.append(Answered(made, response.json()))
    plain = [each for each in answered if each.paste.is_plain]
    false, right = ("mismatch", "verified") if kind == HONEST else ("verified", "mismatch")
    return [
        Score(f"{kind}: `{false}`", [each for each in answered if each.is_false], count, 0),
        Score(
            f"{kind}, plain: not `{right}`", [e for e in plain if not e.is_right], len(plain), 0.05
        ),
    ]
