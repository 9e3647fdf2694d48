"""Why a seed-pair round may fail to match when nobody cheated."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.fair.fields import Values, read_all
from verifier.diagnosis.tidying import Tidied, tidied
from verifier.engine import inputs as shared
from verifier.engine.pairs import PairScheme
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Operator, Scheme
from verifier.schemes import OPERATORS

BEYOND_LUCK = 1_000  # a fit rarer than one in this many needs no warning

HASH_AS_SEED = (
    "What you gave as the server seed is its hash, the commitment. The seed itself stays secret "
    "until you rotate your seeds: rotating reveals it."
)
SWAPPED = "The server seed and the client seed are swapped."
NEXT_COMMITMENT = (
    "The result follows from this seed, but the commitment belongs to another. You may have copied "
    "the next commitment in place of the active one. Find the one shown for this round before you "
    "played: without it, a seed changed afterwards would look just the same."
)


@dataclass(frozen=True)
class _Case:
    operator: Operator
    scheme: PairScheme
    inputs: Mapping[str, str]
    values: Values
    failed: frozenset[str]

    def fits(self, fix: Mapping[str, str], scheme: Scheme | None = None) -> bool:
        """Whether every check that failed is made again and passes, and none fails anew."""
        report = (scheme or self.scheme).verify({**self.inputs, **fix, "rounds": "", "count": ""})
        return not report.failures and self.failed <= {check.name for check in report.checks}

    def is_committed(self, server_seed: str) -> bool:
        report = self.scheme.verify({**self.inputs, **_SEED_ALONE, "server_seed": server_seed})
        return any(check.name == "commitment" and check.ok for check in report.checks)

    def luck(self, tries: int = 1) -> str:
        """A warning, where the result alone is weak evidence for a cause."""
        if not self.values["claimed"]:
            return " With no result to compare, this could well fit by luck."
        chance = self.scheme.chance(self.values) * tries
        if chance * BEYOND_LUCK < 1:
            return ""
        often = "as often as not" if 3 * chance > 2 else f"about 1 time in {round(1 / chance):,}"
        return f" This could be luck: an unrelated round would fit {often}."

    def doubt(self) -> str:
        """The same, for a cause that cured every failure. A hash never fits by luck."""
        return "" if "commitment" in self.failed else self.luck()


_SEED_ALONE = dict.fromkeys(("claimed", "moves", "payout", "rounds", "count"), "")


def diagnose(
    operator: Operator, scheme: Scheme, inputs: Mapping[str, str], report: Report
) -> list[Hint]:
    assert isinstance(scheme, PairScheme)
    failed = frozenset(check.name for check in report.failures)
    case = _Case(operator, scheme, inputs, read_all(scheme.fields, inputs)[0], failed)
    hints = [*_misplaced(case), *_miscopied(case), *_other_operators(case)]
    if "commitment" not in failed:
        near = scheme.near_misses(case.values) if "outcomes" in failed else []
        return [*hints, *near, *_neighbours(case)]
    if not hints and failed == {"commitment"} and len(report.checks) > 1:
        # The fix drops the commitment. Putting the seed's own hash there would fake a pass.
        return [Hint(NEXT_COMMITMENT + case.luck(), {"commitment": ""})]
    return hints


def _misplaced(case: _Case) -> Iterator[Hint]:
    seed, client, commitment = (
        case.values[name] for name in ("server_seed", "client_seed", "commitment")
    )
    swap = {"server_seed": client, "client_seed": seed}
    if commitment and (seed_as_hash := shared.as_hash(seed)):
        if commitment == seed_as_hash:
            yield Hint(HASH_AS_SEED)
            return
        exchange = {"server_seed": commitment, "commitment": seed_as_hash}
        if case.scheme.commit(commitment).rows[0][1] == exchange["commitment"]:
            yield Hint("The server seed and its hash, the commitment, are swapped.", exchange)
    if case.is_committed(client) if "commitment" in case.failed else case.fits(swap):
        doubt = case.doubt()
        yield Hint(f"The two seeds may be swapped.{doubt}" if doubt else SWAPPED, swap)


def _miscopied(case: _Case) -> Iterator[Hint]:
    server, client = (Tidied(case.values[name], ()) for name in ("server_seed", "client_seed"))
    servers, clients = tidied(server.text), tidied(client.text)
    if "commitment" in case.failed:
        # The hash settles the server seed, whatever else is wrong.
        if proven := next((each for each in servers if case.is_committed(each.text)), None):
            fitting = (each for each in [client, *clients] if case.fits(_fix(proven, each)))
            if found := next(fitting, None):
                yield repair(proven, found, "it fits.")
            else:
                yield repair(
                    proven, client, "it fits the commitment, but another check still fails."
                )
        return
    if case.values["commitment"]:
        servers = []
    trials = [
        *((each, client) for each in servers),
        *((server, each) for each in clients),
        *((one, other) for one in servers[-2:] for other in clients[-2:]),
    ]
    for trial in trials:
        if case.fits(_fix(*trial)):
            yield repair(*trial, f"it fits.{case.luck(len(trials))}")
            return


def _fix(server: Tidied, client: Tidied) -> dict[str, str]:
    seeds = {"server_seed": server, "client_seed": client}
    return {name: seed.text for name, seed in seeds.items() if seed.causes}


def repair(server: Tidied, client: Tidied, outcome: str) -> Hint:
    found = [
        f"The {name} seed has {' and '.join(seed.causes)}."
        for name, seed in (("server", server), ("client", client))
        if seed.causes
    ]
    return Hint(f"{' '.join(found)} Corrected, {outcome}", _fix(server, client))


def _neighbours(case: _Case) -> Iterator[Hint]:
    given = case.values["nonce"]
    for nonce in (given - 1, given + 1):
        fix = {"nonce": str(nonce)}
        if case.fits(fix):
            yield Hint(
                f"The nonce may be off by one: nonce {nonce} gives that result.{case.luck(2)}", fix
            )


def _other_operators(case: _Case) -> Iterator[Hint]:
    for operator in OPERATORS.values():
        for scheme in operator.schemes:
            rival = scheme.game == case.scheme.game and operator is not case.operator
            if rival and case.fits({}, scheme):
                yield Hint(
                    f"These values fit {operator.name}'s recipe for {scheme.name}. "
                    f"Was the round played there?{case.doubt()}",
                    {"operator": operator.slug, "game": scheme.game},
                )
