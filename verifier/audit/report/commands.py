"""The shell lines that repeat an audit. They find each file by its hash, since a name may be personal."""

import shlex

from verifier.audit.files import may_hold_seeds
from verifier.audit.scope import Input, Scope

_DIGITS = 32
_COPY_BY_HASH = [
    "copies=$(mktemp -d)",
    "find . -type f -exec sh -c \\",
    f"""  'cp "$1" "$0/$(sha256sum < "$1" | cut -c1-{_DIGITS})"' "$copies" {{}} \\;""",
    'cd "$copies"',
]


def _copy(given: Input) -> str:
    return given.sha256[:_DIGITS]


def continued(start: str, words: list[str], end: str = "") -> list[str]:
    """A word to a line, so that paper does not break one."""
    lines = [start, *(f"  {shlex.quote(word)}" for word in words)]
    return [*(f"{line} \\" for line in lines[:-1]), lines[-1] + end]


def repeating(scope: Scope) -> list[str]:
    lines, words = [*_COPY_BY_HASH], []
    for given in scope.inputs:
        if given.role == "history":
            ending = may_hold_seeds(given.name)
            lines += [f"cp {_copy(given)} {_copy(given)}{ending}"] if ending else []
            words.append(_copy(given) + ending)
        elif given.role == "witness":
            words.append(f"--witness={_copy(given)}")
    seeds = [each for each in scope.inputs if each.role == "seeds"]
    if len(seeds) == 1 and seeds[0].name:
        words.append(f"--seeds={_copy(seeds[0])}")
    elif scope.seeds_used:  # typed, so there is no file of them
        lines += continued("printf '%s\\n'", scope.seeds_used, " > seeds")
        words.append("--seeds=seeds")
    return lines + continued("fairhand audit", [*words, *scope.flags, "--report=report.html"])
