"""Games drawn from a server seed, a client seed and a nonce."""

from abc import abstractmethod
from fractions import Fraction

from games.fair import stream
from games.fair.fields import Field, Values
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shell
from verifier.engine.report import Hint, Report, Step
from verifier.engine.scheme import Scheme
from verifier.engine.walker import Walker

STILL_SECRET = (
    "The server seed is still secret, so nothing can be checked yet. Rotate your seeds at the "
    "house: that reveals the seed behind this commitment."
)
UNTIED_SEED = (
    "Without the commitment, nothing shows that this is the round's server seed. It may be the "
    "seed's hash, or the seed of another pair. Add the commitment to find out."
)


def pair_fields(claimed: Field, *own: Field, seed: Field = inputs.SERVER_SEED) -> tuple[Field, ...]:
    pair = (seed, inputs.COMMITMENT, inputs.CLIENT_SEED, inputs.NONCE)
    return (*pair, claimed, *own, inputs.ROUNDS)


def text_commitment(server_seed: str) -> Step:
    rows = [("SHA-256 of the server seed", stream.commit(server_seed))]
    return Step("The commitment", rows, shell.hash_line(server_seed))


def check_commitment(report: Report, hashing: Step, commitment: str | None) -> None:
    report.steps.append(hashing)
    if commitment is None:
        report.wanted["commitment"] = (
            "Add the commitment (the hashed server seed) that you saw before playing: "
            "without it the seed could have been made up afterwards."
        )
        return
    hashed = hashing.rows[0][1]
    report.check(
        "commitment",
        hashed == commitment,
        "The server seed hashes to the commitment.",
        f"The server seed does not hash to the commitment: it gives {hashed}.",
    )


def check_claim(report: Report, claimed: list[str] | None, actual: list[str]) -> None:
    if claimed:
        report.check(
            "outcomes",
            claimed == actual,
            f"The result recomputes as shown: {claims.listed(actual)}.",
            claims.difference(claimed, actual),
        )
    elif not any(check.name == "payout" for check in report.checks):
        report.wanted["claimed"] = "Add the result that you were shown, to have it compared."


class PairScheme(Scheme):
    @abstractmethod
    def derive(self, values: Values, report: Report) -> None:
        """Fill in the outcomes and the working, and make any checks of the game's own."""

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

    def commit(self, server_seed: str) -> Step:
        return text_commitment(server_seed)

    def shown(self, values: Values, report: Report) -> list[str]:
        """The outcomes that the claim must equal."""
        return report.outcomes

    def check(self, values: Values, walker: Walker) -> Report:
        report = Report()
        if values["server_seed"] is None:
            if values["commitment"] is None:
                raise Refusal("Enter the server seed.", "server_seed")
            report.obstacle = STILL_SECRET
            return report
        check_commitment(report, self.commit(values["server_seed"]), values["commitment"])
        self.derive(values, report)
        check_claim(report, values["claimed"], values["claimed"] and self.shown(values, report))
        if report.failures and values["commitment"] is None:
            report.notes.append(UNTIED_SEED)
        if values["rounds"]:
            report.listing = self._listing(values)
        return report

    def _listing(self, values: Values) -> list[dict[str, str]]:
        first, rounds, each = values["nonce"], values["rounds"], self.draw_count(values)
        if rounds * each > inputs.MAX_DRAWS:
            raise Refusal(
                f"One verification takes at most {inputs.MAX_DRAWS:,} draws. At {each:,} a round, "
                f"list at most {inputs.MAX_DRAWS // each:,}.",
                "rounds",
            )
        if first + rounds - 1 > inputs.MAX_NONCE:
            raise Refusal(f"This runs past the highest nonce, {inputs.MAX_NONCE:,}.", "rounds")
        return [
            {"nonce": str(nonce), "outcomes": ",".join(self.outcomes_at(values, nonce))}
            for nonce in range(first, first + rounds)
        ]
