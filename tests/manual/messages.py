"""Every message that has a code, read from the source, since most are made only when needed."""

import ast
from functools import cache
from string import Formatter
from typing import NamedTuple

from tests.support.site import ROOT


class Written(NamedTuple):
    code: str
    text: str
    path: str
    is_refusal: bool
    is_beside_findings: bool  # its module names a finding's level


@cache
def written():
    files = [*ROOT.glob("verifier/**/*.py"), *ROOT.glob("games/fair/*.py")]
    return [message for file in sorted(files) for message in _in(file)]


def _in(file):
    source = file.read_text()
    if "Message(" not in source and "Refusal.of(" not in source:
        return
    nodes = list(ast.walk(ast.parse(source)))
    has_levels = any(f'"{level}"' in source for level in ("failure", "gap", "note"))
    raised = {inner for node in nodes if isinstance(node, ast.Raise) for inner in ast.walk(node)}
    for node in nodes:
        match node:
            case ast.Call(
                ast.Name("Message") | ast.Attribute(attr="of", value=ast.Name("Refusal")) as maker,
                [ast.Constant(code), ast.Constant(text), *rest],
            ) if code:
                is_message = isinstance(maker, ast.Name)
                if is_message and rest:
                    text = rest[0].value  # the plural
                path = file.relative_to(ROOT).as_posix()
                is_refusal = node in raised or not is_message
                yield Written(code, _with_blanks(text), path, is_refusal, has_levels)


def _with_blanks(text):
    parts = Formatter().parse(text)
    return "".join(words + ("…" if name else "") for words, name, _, _ in parts)
