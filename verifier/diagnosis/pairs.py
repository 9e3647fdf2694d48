"""Why a seed-pair round may fail to match when nobody cheated."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.fair import budget
from games.fair.fields import Values, read_all
from games.fair.messages import Message, joined, phrase
from verifier.diagnosis.repairs import Repair, repairs, server_repairs
from verifier.engine import inputs as shared
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import Operator, Scheme
from verifier.schemes import OPERATORS

BEYOND_LUCK = 1_000  # a fit rarer than one in this many needs no warning

SWAPPED = Message("seeds_swapped", "The server seed and the client seed are swapped.")
FITS = phrase("Corrected, it fits.")
NEXT_COMMITMENT = Message(
    "next_commitment",
    "The result follows from this seed, but the commitment belongs to another. You may have copied "
    "the next commitment in place of the active one. Find the one shown for this round before you "
    "played: without it, a seed changed afterwards would look just the same.",
)


@dataclass(frozen=True)
class _Case:
    operator: Operator
    scheme: Scheme
    inputs: Mapping[str, str]
    values: Values
    failed: frozenset[str]

    def fits(self, fix: Mapping[str, str], scheme: Scheme | None = None) -> bool:
        """Whether every check that failed is made again and passes, and none fails anew."""
        budget.check()
        report = (scheme or self.scheme).verify({**self.inputs, **fix, "rounds": "", "count": ""})
        return not report.failures and self.failed <= {check.name for check in report.checks}

    def is_committed(self, server_seed: str) -> bool:
        return self.scheme.committed_by(self.values).is_of(server_seed, self.values["commitment"])

    def luck(self, tries: int = 1) -> str:
        """A warning, where the result alone is weak evidence for a cause."""
        if not self.values["claimed"]:
            return phrase("With no result to compare, this could well fit by luck.")
        chance = self.scheme.chance(self.values) * tries
        if chance * BEYOND_LUCK < 1:
            return ""
        if 3 * chance > 2:
            return phrase("This could be luck: an unrelated round would fit as often as not.")
        return phrase(
            "This could be luck: an unrelated round would fit about 1 time in {times:,}.",
            times=round(1 / chance),
        )

    def doubt(self, tries: int = 1) -> str:
        """The same, for a cause that cured every failure. A hash never fits by luck."""
        return "" if "commitment" in self.failed else self.luck(tries)


def diagnose(
    operator: Operator, scheme: Scheme, inputs: Mapping[str, str], report: Report
) -> list[Hint]:
    failed = frozenset(check.name for check in report.failures)
    values = {"client_seed": "", "nonce": None} | read_all(scheme.accepted, inputs)[0]
    if report.obstacle and failed:  # only the pay was checked, and no seed explains that
        return []
    if report.obstacle:  # what was given is no seed, but it may be a miscopied one
        failed = frozenset(["commitment" if values["commitment"] else "outcomes"])
    case = _Case(operator, scheme, inputs, values, failed)
    hints = [*_misplaced(case), *_miscopied(case)]
    if report.obstacle:
        return hints
    if "commitment" not in failed:
        near = scheme.near_misses(case.values) if "outcomes" in failed else []
        # A near miss of its own recipe is the likelier cause, and may be another house's formula.
        return [*hints, *(near or _other_operators(case)), *_neighbours(case)]
    hints += _other_operators(case)
    if not hints and failed == {"commitment"} and len(report.checks) > 1:
        # The fix drops the commitment. Putting the seed's own hash there would fake a pass.
        return [Hint(joined(NEXT_COMMITMENT, case.luck()), {"commitment": ""})]
    return hints


def _misplaced(case: _Case) -> Iterator[Hint]:
    seed, client, commitment = (
        case.values[name] for name in ("server_seed", "client_seed", "commitment")
    )
    swap = {"server_seed": client, "client_seed": seed}
    if commitment and (seed_as_hash := shared.as_hash(seed)):
        exchange = {"server_seed": commitment, "commitment": seed_as_hash}
        if case.scheme.committed_by(case.values).is_of(commitment, seed_as_hash):
            yield Hint(
                Message(
                    "hash_swapped", "The server seed and its hash, the commitment, are swapped."
                ),
                exchange,
                is_sure=True,
            )
    if case.is_committed(client) if "commitment" in case.failed else case.fits(swap):
        doubt = case.doubt()
        yield Hint(
            joined(Message("seeds_swapped", "The two seeds may be swapped."), doubt)
            if doubt
            else SWAPPED,
            swap,
            is_sure=not doubt,
        )


def _miscopied(case: _Case) -> Iterator[Hint]:
    server, client = (Repair(case.values[name]) for name in ("server_seed", "client_seed"))
    servers, clients = repairs(server.text), repairs(client.text)
    if "commitment" in case.failed:
        # The hash settles the server seed, whatever else is wrong.
        servers = server_repairs(server.text)
        if proven := next((each for each in servers if case.is_committed(each.text)), None):
            fitting = (each for each in [client, *clients] if case.fits(_fix(proven, each)))
            if found := next(fitting, None):
                yield repaired(proven, found, FITS, is_sure=True)
            else:
                yield repaired(
                    proven,
                    client,
                    phrase("Corrected, it fits the commitment, but another check still fails."),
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
            yield repaired(*trial, joined(FITS, luck := case.luck(len(trials))), is_sure=not luck)
            return


def _fix(server: Repair, client: Repair) -> dict[str, str]:
    seeds = {"server_seed": server, "client_seed": client}
    return {name: seed.text for name, seed in seeds.items() if seed.causes}


def repaired(server: Repair, client: Repair, outcome: str, *, is_sure: bool = False) -> Hint:
    found = []
    if server.causes:
        found.append(Message("miscopied", "The server seed has {cause}.", cause=server.cause))
    if client.causes:
        found.append(Message("miscopied", "The client seed has {cause}.", cause=client.cause))
    return Hint(joined(*found, outcome), _fix(server, client), is_sure)


def _neighbours(case: _Case) -> Iterator[Hint]:
    given = case.values["nonce"]
    for nonce in () if given is None else (given - 1, given + 1):
        fix = {"nonce": str(nonce)}
        if case.fits(fix):
            yield Hint(
                joined(
                    Message(
                        "nonce_off",
                        "The nonce may be off by one: nonce {nonce} gives that result.",
                        nonce=nonce,
                    ),
                    case.luck(2),
                ),
                fix,
                is_sure=not case.luck(2),
            )


def _other_operators(case: _Case) -> Iterator[Hint]:
    """Many copy one recipe, so the one with the best evidence stands for them all."""
    rivals = [each for each in OPERATORS.on_pairs(case.scheme.game) if each[0] is not case.operator]
    for operator, scheme in sorted(rivals, key=lambda rival: rival[1].strength == "weak"):
        if case.fits({}, scheme):
            doubt = case.doubt(len(rivals))
            fit = Message(
                "other_operator",
                "These values fit {operator}'s recipe for {game}. Was the round played there, or at a house that copies it?",
                operator=operator.name,
                game=scheme.name,
            )
            yield Hint(
                joined(fit, doubt),
                {"operator": operator.slug, "game": scheme.game},
                is_sure=not doubt,
            )
            return
