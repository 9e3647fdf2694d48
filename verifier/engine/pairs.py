"""Games drawn from a server seed, a client seed and a nonce."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial

from games.fair.fields import Values
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine import commitments, inputs
from verifier.engine.report import Report
from verifier.engine.rounds import Rounds, Row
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


class PairScheme(Scheme):
    is_on_pair = True

    @abstractmethod
    def derive(self, values: Values, report: Report) -> None:
        """Draw the outcomes and check the claim of them, then check what they pay."""

    def take_as_told(self, values: Values, report: Report) -> None:
        """What can be said from the claimed outcomes alone, while the seed is secret."""

    @abstractmethod
    def draw_count(self, values: Values) -> int:
        """How many draws one round of a range takes."""

    @abstractmethod
    def by_nonce(self, values: Values) -> Callable[[int], str]:
        """`outcomes_at`, joined by commas, for many rounds: what they share is worked out once."""

    def check(self, values: Values, walker: Walker) -> Report:
        report, seed, commitment = Report(), values["server_seed"], values["commitment"]
        if seed is None and commitment is None:
            raise Refusal(NO_SEED, "server_seed")
        if seed is None or not self.committed_by(values).check(
            report, seed, commitment, values.get("client_seed", ""), self.seed_form
        ):
            report.obstacle = report.obstacle or STILL_SECRET
            self.take_as_told(values, report)
            return report
        self.derive(values, report)
        is_whole = report.result_of("outcomes") or report.result_of("commitment") is False
        if not is_whole and commitments.ELLIPSIS.search(values.get("client_seed", "")):
            return Report(obstacle=commitments.SHORTENED)
        if commitment is None and report.failures:
            if commitments.is_words(seed):
                report = Report(obstacle=commitments.WORDS_FOR_A_SEED)
                self.take_as_told(values, report)
                return report
            report.notes.append(UNTIED_SEED)
        if values.get("rounds"):
            rows = partial(self._rows, values)
            report.rounds = Rounds(("nonce", "outcomes"), rows, self.draw_count(values))
        return report

    def _rows(self, values: Values, count: int) -> Iterator[Row]:
        nonces = range(values["nonce"], values["nonce"] + count)
        if nonces[-1] > inputs.MAX_NONCE:
            raise Refusal.of(
                "past_last_nonce",
                "This runs past the highest nonce, {most:,}.",
                "rounds",
                most=inputs.MAX_NONCE,
            )
        return zip(map(str, nonces), map(self.by_nonce(values), nonces), strict=True)
