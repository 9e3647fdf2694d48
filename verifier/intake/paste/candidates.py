"""A value in a paste, with what the words before it say that it is."""

import re
from dataclasses import dataclass
from functools import cached_property

from verifier.intake import terms, vocabulary
from verifier.intake.paste import tokens


@dataclass(frozen=True)
class Caption:
    role: str = ""
    pair: str = ""  # "active", "previous" or "next", where a dialog shows several seed pairs
    is_label: bool = False  # it stands right before its value, and was not picked out of a sentence
    words: str = ""
    says_more: bool = False  # than its role, as "Potential payout" and "Roll over/under" do


@dataclass(frozen=True, eq=False)
class Candidate:
    text: str
    kind: str  # a token's, or "cell" for the rest of a line
    caption: Caption
    line: int
    is_alone: bool = False  # nothing else is on its line
    is_delimited: bool = True  # no other mark touches it
    is_hedged: bool = False  # as in "3 hits", "10 (net)", "50.51 - 100" and "~120"

    @property
    def is_plain(self) -> bool:
        """Only a value that nothing qualifies may accuse."""
        return self.caption.is_label and not (self.caption.says_more or self.is_hedged)

    @property
    def role(self) -> str:
        return self.caption.role

    @cached_property
    def figure(self) -> str:
        return tokens.figure(self.text) if self.kind == "number" else ""

    @cached_property
    def unit(self) -> str:
        """ "x" for a multiplier. A currency, a sign and "%" stand for themselves."""
        rest = re.sub(r"e-\d|[\d.,\s#<>]", "", self.text.lower()) if self.figure else ""
        return "x" if rest in ("×", "х", "倍") else rest


def caption_of(words: str, *, is_set_off: bool = False) -> Caption:
    """`is_set_off`: a colon or the end of a line follows the words."""
    found = terms.of_text(words[-120:])
    meant = [term for term in found if term != terms.FILLER]
    is_short = is_set_off and len(meant) <= 6 and {*meant} & {"server", "client"}
    run: list[str] = []
    for term in reversed(meant):  # back to where the sentence was about something else
        if not is_short and (term in terms.GAMES or (not term and "" in run)):
            break
        run.append(term)
    role = vocabulary.composed(run)
    exact = vocabulary.exact_meaning(words) if is_set_off or not role else ""
    if exact and not (role and exact in (vocabulary.ASIDE, "condition")):
        role = vocabulary.ASIDE if exact in ("at", "currency") else exact
    pair = next((term for term in run if term in terms.PAIRS), "")
    if (role, pair) == ("hash", "previous"):
        role = "previous_hash"
    if role == "claimed" and pair in ("previous", "next"):
        role = vocabulary.ASIDE
    is_label = bool(exact or (run and run[0]) or is_short)
    more = {*meant} - {role, *terms.GAMES, "game", "stake", "round", "player"}
    says_more = (is_set_off and not exact and bool(more)) or {"over", "under"} <= {*meant}
    return Caption(role, pair, is_label and bool(role), words.strip(), says_more)
