"""The two ways into an audit: files, and rounds that came from no file."""

from collections.abc import Iterable
from typing import IO

from games.fair import budget
from games.fair.messages import Message
from games.fair.refusal import Refusal
from games.fair.work import Work
from verifier.audit import files as reading
from verifier.audit import seeds
from verifier.audit.auditor import Auditor
from verifier.audit.checking import Checker
from verifier.audit.files import NamedFiles
from verifier.audit.findings import Findings
from verifier.audit.options import Options
from verifier.audit.scope import Input
from verifier.engine.evidence import Compared, Confirmed, Evidence, Remark
from verifier.house.crash_tables import CrashTablesByFile
from verifier.house.first_pass import Gathered
from verifier.house.result import HouseAudit
from verifier.house.voids import Voids
from verifier.intake.containers import rewindable
from verifier.intake.opening import Allowance

_OVER_BUDGET = Message(
    "limit",
    "The audit stopped at the limit of work for one request, and the rest is unchecked. "
    "`fairhand audit` on the command line has no limit.",
)
_NO_MEMORY = Message("limit", "The audit ran out of memory, and the rest is unchecked.")


def of_rounds(
    rounds: Iterable[Evidence | Confirmed | Compared | Remark], options: Options
) -> HouseAudit:
    """Any operators' rounds, as one history. A finding names its round by `origin.line`."""
    audit = HouseAudit(Findings(options.on_finding))
    auditor = _auditor(audit, options)
    for each in rounds:
        auditor.add(each)
    auditor.finish()
    seeds.mention_unused(audit, options.seeds, auditor.checker.seeds_met)
    return audit


def of_files(
    files: NamedFiles,
    options: Options,
    allowance: Allowance,
    *,
    key: str = "",
    log: IO[bytes] | None = None,
) -> Work[HouseAudit]:
    """Yields the share read. A history that cannot be read makes the whole audit `invalid`.

    `key` holds the house's public keys, and `log` is a witness log.
    """
    audit = HouseAudit(Findings(options.on_finding, [name for name, _ in files]))
    auditor, inputs = _auditor(audit, options), audit.scope.inputs
    told = [("operator", options.operator), ("game", options.game)]
    told += [("column", "=".join(each)) for each in options.columns.items()]
    audit.scope.flags = [f"--{name}={text}" for name, text in told if text]
    try:
        files = [(name, rewindable(file)) for name, file in files]
        inputs += [Input.of("history", name, file) for name, file in files]
        inputs += options.seeds_from
        if log:
            inputs.append(Input.of("witness", "", log := rewindable(log)))
        gathered = Gathered(audit, auditor.checker, key)
        audit.scope.flags += [f"--key={each}" for each in key.split()]  # now known to be public
        if log:
            gathered.add_log(log, allowance)
        members = reading.unzipped(files, inputs, allowance)
        audit.found.names = [each.name for each in members]
        beside = reading.seeds_among(members)
        auditor.checker.seeds = {
            hashed: seed
            for each in (*beside.values(), options.seeds)
            for hashed, seed in each.items()
        }
        unread = gathered.gather(members, allowance)
        yield from reading.read(members, unread, auditor, options, allowance, beside)
        auditor.finish()
        gathered.finish()
        seeds.mention_unused(audit, options.seeds, auditor.checker.seeds_met)
    except Refusal as refusal:
        audit.errors[refusal.field] = refusal.message
    except budget.Spent:  # nothing is concluded from what is missing: it may lie in the rest
        audit.found.add_stop(_OVER_BUDGET)
    except MemoryError:
        audit.found.add_stop(_NO_MEMORY)
    audit.scope.seeds_used = sorted(
        seed for seed in options.seeds.values() if seed in auditor.checker.seeds_met
    )
    return audit


def _auditor(audit: HouseAudit, options: Options) -> Auditor:
    return Auditor(audit, Checker(options), [Voids(audit), CrashTablesByFile(audit)])
