"""An audit's result, with what the house's signatures and a witness log add to it."""

from dataclasses import dataclass, field

from games.fair.messages import Message, joined
from verifier.audit.checklist import checks_of
from verifier.audit.result import Audit
from verifier.audit.wording import HistoryAnswer


@dataclass(frozen=True)
class ProofOfFault:
    """The house's signature against itself."""

    fault: str
    caveats: list[Message]  # that its key came with the files, if it did
    text: str  # the keys, and the fewest notes that show it
    exports: list[str]  # the names of the signed exports that must go with them


@dataclass
class HouseAudit(Audit):
    keys: list[str] = field(default_factory=list)  # those under which a signature held
    about_signatures: list[Message] = field(default_factory=list)
    edited: Message | None = None  # that an export's signature failed, which is a gap too
    proof: ProofOfFault | None = None
    witness: dict[str, int] | None = None  # rounds seen and not seen, and requests unanswered

    @property
    def is_proven(self) -> bool:
        return self.proof is not None and not self.errors

    @property
    def summary(self) -> str:
        if self.proof and self.verdict == "mismatch":
            return joined(self.proof.fault, *self.proof.caveats)
        if self.edited and self.verdict == "mismatch":
            return joined(super().summary, self.edited)
        return self.edited if self.edited and not self.errors else super().summary

    @property
    def answer(self) -> HistoryAnswer:
        answer = super().answer
        if self.proof and self.verdict == "mismatch":  # a key is too long for a headline
            return answer._replace(known=self.proof.fault, grounds=self.proof.caveats)
        return answer

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "proven": self.is_proven,
            "proof": self.proof and {"text": self.proof.text, "exports": self.proof.exports},
            "keys": self.keys,
            "signatures": [{"code": m.code, "message": m} for m in self.about_signatures],
            **super().as_json(),
            "checks": [each.as_json() for each in checks_of(self)],
            "inputs": [each.as_json() for each in self.scope.inputs],
            **({"witness": self.witness} if self.witness else {}),
        }
