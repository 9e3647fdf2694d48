import resource
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass
class Figure:
    work: str  # the key to its recorded ratio, so the same in every run
    measured: float
    baseline: float
    unit: str
    goal: float | None = None  # for the ratio

    @property
    def ratio(self):
        return self.measured / self.baseline


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cpu(work):
    """The CPU seconds of this process, and of the commands that `work` runs to their end."""
    began = time.process_time() + children_cpu()
    work()
    return time.process_time() + children_cpu() - began


def least(turns, *measures):
    """Each measure's minimum. They take turns, so that a slow spell falls on all alike."""
    taken = [[measure() for measure in measures] for _ in range(turns)]
    return [min(each) for each in zip(*taken, strict=True)]


def bare_walk(link, links):
    from hashlib import sha256

    for _ in range(links):
        link = sha256(link.encode()).hexdigest()
    return link


# A child's peak memory starts at its parent's, so a small parent stands in between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def run_measured(command, **options):
    """What a command prints, its CPU seconds and its peak memory in MB."""
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", _MEASURE, *command], text=True, **options
    )
    printed, _, usage = output.rstrip().rpartition("\n")
    return printed, *map(float, usage.split())
