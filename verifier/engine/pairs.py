"""Games drawn from a server seed, a client seed and a nonce."""

from abc import abstractmethod
from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine import commitments, inputs
from verifier.engine.claims import check_claim as check_claim  # released operators import it here
from verifier.engine.report import Hint, Report, Step
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker

STILL_SECRET = Message(
    "secret_seed",
    "The server seed is still secret, so the result cannot be checked yet. Rotate your seeds at the "
    "house: that reveals the seed behind this commitment.",
)
UNTIED_SEED = Message(
    "untied_seed",
    "Without the commitment, nothing shows that this is the round's server seed. It may be the "
    "seed's hash, or the seed of another pair. Add the commitment to find out.",
)
NO_SEED = Message("required", "Enter the server seed.")


def pair_fields(claimed: Field, *own: Field, seed: Field = inputs.SERVER_SEED) -> tuple[Field, ...]:
    pair = (seed, inputs.COMMITMENT, inputs.CLIENT_SEED, inputs.NONCE)
    return (*pair, claimed, *own, inputs.ROUNDS)


class PairScheme(Scheme):
    commitment = commitments.OF_TEXT

    def committed_by(self, values: Values) -> commitments.Commitment:
        """For an operator whose commitment takes another input, such as a salt."""
        return self.commitment

    @abstractmethod
    def derive(self, values: Values, report: Report) -> None:
        """Draw the outcomes and check the claim of them, then check what they pay."""

    def take_as_told(self, values: Values, report: Report) -> None:
        """What can be said from the claimed outcomes alone, while the seed is secret."""

    @abstractmethod
    def draw_count(self, values: Values) -> int:
        """How many draws one round of a range takes."""

    @abstractmethod
    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        """One round of a range, with no working."""

    @abstractmethod
    def chance(self, values: Values) -> Fraction:
        """About how often unrelated seeds would give the claimed result."""

    def near_misses(self, values: Values) -> list[Hint]:
        """Ways of rounding or writing the result that would give a claim which failed."""
        return []

    def check(self, values: Values, walker: Walker) -> Report:
        report, seed, commitment = Report(), values["server_seed"], values["commitment"]
        if seed is None and commitment is None:
            raise Refusal(NO_SEED, "server_seed")
        if seed is None or not self.committed_by(values).check(
            report, seed, commitment, values.get("client_seed", "")
        ):
            report.obstacle = report.obstacle or STILL_SECRET
            self.take_as_told(values, report)
            return report
        self.derive(values, report)
        is_whole = report.result_of("outcomes") or report.result_of("commitment") is False
        if not is_whole and commitments.ELLIPSIS.search(values.get("client_seed", "")):
            return Report(obstacle=commitments.SHORTENED)
        if commitment is None and report.failures:
            report.notes.append(UNTIED_SEED)
        if values.get("rounds"):
            report.listing = self._listing(values)
        return report

    def _listing(self, values: Values) -> list[dict[str, str]]:
        first, rounds, each = values["nonce"], values["rounds"], self.draw_count(values)
        if rounds * each > inputs.MAX_DRAWS:
            raise Refusal.of(
                "too_many_draws",
                "One verification takes at most {most:,} draws. At {each:,} a round, list at most {fit:,}.",
                "rounds",
                most=inputs.MAX_DRAWS,
                each=each,
                fit=inputs.MAX_DRAWS // each,
            )
        if first + rounds - 1 > inputs.MAX_NONCE:
            raise Refusal.of(
                "past_last_nonce",
                "This runs past the highest nonce, {most:,}.",
                "rounds",
                most=inputs.MAX_NONCE,
            )
        return [
            {"nonce": str(nonce), "outcomes": ",".join(self.outcomes_at(values, nonce))}
            for nonce in range(first, first + rounds)
        ]


# Operators written for the first release give their commitment as a step, with the hash in its row.
text_commitment = commitments.OF_TEXT.step


def hash_in(step: Step) -> str:
    return step.rows[0][1]


def check_commitment(report: Report, hashing: Step, commitment: str | None) -> None:
    report.steps.append(hashing)
    commitments.compare(report, hash_in(hashing), commitment)
