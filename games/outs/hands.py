"""Cards seen and wanted, and the counts that follow from them."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode

from games.fair.deck import CARDS, card_name
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.outs.rules import Question

JOKER = "JK"
JOKERS_PER_DECK = 2
FACES = (*CARDS, JOKER)

Cards = tuple[str, ...]


def face_name(face: str) -> str:
    return phrase("joker") if face == JOKER else card_name(face)


@dataclass(frozen=True)
class Hand:
    seen: Cards
    wanted: Cards  # every copy of a wanted card is an out
    draws: int
    decks: int = 1
    jokers: bool = False

    @property
    def pack(self) -> Counter[str]:
        return Counter((CARDS + (JOKER,) * JOKERS_PER_DECK * self.jokers) * self.decks)

    @property
    def dead(self) -> list[str]:
        return [card for card in self.seen if card in self.wanted]

    @property
    def live(self) -> list[str]:
        unseen = self.pack - Counter(self.seen)
        return [card for card in unseen.elements() if card in self.wanted]

    def question(self) -> Question:
        pack = self.pack
        for field, cards in (("seen", self.seen), ("wanted", self.wanted)):
            for card, times in Counter(cards).items():
                if not pack[card]:
                    raise Refusal.of(
                        "no_jokers", "A joker is picked, but the pack has none. Add jokers.", field
                    )
                if times > pack[card]:
                    raise Refusal.of(
                        "too_many_copies",
                        "The {card} is picked {times:,} times, but the pack has only {copies}.",
                        field,
                        card=face_name(card),
                        times=times,
                        copies=pack[card],
                    )
        dead = len(self.dead)
        return Question(pack.total() - len(self.seen), len(self.live) + dead, dead, self.draws)

    def query(self) -> str:
        """The calculator's query string for this hand."""
        fields = {
            "seen": ",".join(self.seen),
            "wanted": ",".join(self.wanted),
            "draws": self.draws,
            "decks": self.decks,
            "jokers": "yes" if self.jokers else "no",
        }
        return urlencode(fields, safe=",")
