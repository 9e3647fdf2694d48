"""Games drawn from a server seed, a client seed and a nonce."""

from abc import abstractmethod

from games.fair import stream
from games.fair.fields import Field, Values
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, shell
from verifier.engine.report import Report, Step
from verifier.engine.scheme import Scheme

STILL_SECRET = (
    "The server seed is still secret, so nothing can be checked yet. Rotate your seeds at the "
    "house: that reveals the seed behind this commitment."
)


def pair_fields(claimed: Field, *own: Field) -> tuple[Field, ...]:
    return (inputs.SERVER_SEED, inputs.COMMITMENT, inputs.CLIENT_SEED, inputs.NONCE, claimed, *own)


class PairScheme(Scheme):
    @abstractmethod
    def derive(self, values: Values, report: Report) -> None:
        """Fill in the outcomes and the working, and make any checks of the game's own."""

    def commit(self, server_seed: str) -> Step:
        rows = [("SHA-256 of the server seed", stream.commit(server_seed))]
        return Step("The commitment", rows, shell.hash_line(server_seed))

    def shown(self, values: Values, report: Report) -> list[str]:
        """The outcomes that the claim must equal."""
        return report.outcomes

    def check(self, values: Values) -> Report:
        report = Report()
        server_seed, commitment = values["server_seed"], values["commitment"]
        if server_seed is None:
            if commitment is None:
                raise Refusal("Enter the server seed.", "server_seed")
            report.obstacle = STILL_SECRET
            return report

        report.steps.append(self.commit(server_seed))
        if commitment is None:
            report.wanted["commitment"] = (
                "Add the commitment (the hashed server seed) that you saw before playing: "
                "without it the seed could have been made up afterwards."
            )
        else:
            hashed = report.steps[0].rows[0][1]
            report.check(
                "commitment",
                hashed == commitment,
                "The server seed hashes to the commitment.",
                f"The server seed does not hash to the commitment: it gives {hashed}.",
            )

        self.derive(values, report)
        if claimed := values["claimed"]:
            actual = self.shown(values, report)
            report.check(
                "outcomes",
                claimed == actual,
                f"The seeds give what was shown: {claims.listed(actual)}.",
                claims.difference(claimed, actual),
            )
        elif values.get("payout") is None:
            report.wanted["claimed"] = "Add the result that you were shown, to have it compared."
        return report
