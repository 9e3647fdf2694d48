"""Every regular expression in the source, and the texts that would make one go back on itself."""

import ast
import re
from importlib import import_module
from itertools import product
from pathlib import Path
from re import _parser
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
ANCHORED = {"match", "fullmatch"}
METHODS = ANCHORED | {"search", "findall", "finditer", "sub", "split"}
# These read only our own source files.
NOT_FOR_STRANGERS = {"config/languages/extracting.py", "verifier/views/offline.py"}
# Scripts give these only figures of their own, or text of at most 24 characters.
FOR_SHORT_NUMBERS = {"0+$", r"\d(?=(\d{3})+\.)"}
SCRIPT_LITERAL = re.compile(
    r"[(=,&!] ?/(?![*/ ])((?:\\.|\[(?:\\.|[^]\\])*\]|[^/\\\n[])+)/[a-z]*[.,;)]"
)
LETTERS = ' \n01aAx,."\\-/>{[:\r\t\0\xa0é'
ENDS = ("", "!", "\x01\n!")


class Use(NamedTuple):
    place: str
    pattern: re.Pattern
    method: str  # match, fullmatch, or finditer for any that tries at every place


def uses():
    paths = sorted(p for top in ("config", "games", "verifier") for p in (ROOT / top).rglob("*.py"))
    sources = {path.relative_to(ROOT): path.read_text() for path in paths}
    for path, source in sources.items():
        if str(path) not in NOT_FOR_STRANGERS and re.search(r"^import re$", source, re.MULTILINE):
            yield from _uses_in(path, source, "\n".join(sources.values()))
    yield from _uses_in_scripts()


def _uses_in_scripts():
    """A browser goes back on itself as Python does, so Python stands in for it."""
    for path in sorted((ROOT / "static").rglob("*.js")):
        for written in () if ".min." in path.name else SCRIPT_LITERAL.findall(path.read_text()):
            if written not in FOR_SHORT_NUMBERS:
                pattern = re.sub(r"\\p\{\w+\}", r"\\w", written.replace("[^]", r"[\s\S]"))
                yield Use(f"{path.relative_to(ROOT)} {written!a}", re.compile(pattern), "finditer")


def _uses_in(path, source, all_source):
    module = vars(import_module(".".join(path.with_suffix("").parts)))
    for name, value in module.items():
        for pattern in value.values() if isinstance(value, dict) else [value]:
            if isinstance(pattern, re.Pattern):
                where = source if name.startswith("_") else all_source
                for method in _kinds_of_use(name, where):
                    yield Use(f"{path} {name}", _for_text(pattern), method)
    functions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
    for call in (n for each in functions for n in ast.walk(each) if isinstance(n, ast.Call)):
        owner, _, method = ast.unparse(call.func).partition(".")
        if owner == "re" and method in METHODS | {"compile"}:
            try:
                written = eval(ast.unparse(call.args[0]), module)
            except NameError:  # made from its function's own values
                continue
            named = re.match(r" *(\w+) = re\.compile", source.splitlines()[call.lineno - 1])
            for kind in _kinds_of_use(named[1], source) if named else [_kind(method)]:
                yield Use(f"{path}:{call.lineno}", _for_text(re.compile(written)), kind)


def _kinds_of_use(name, source):
    called = METHODS.intersection(re.findall(rf"\b{name}\.(\w+)", source)) or {"search"}
    return sorted(set(map(_kind, called)))


def _for_text(pattern):
    written = pattern.pattern
    return re.compile(written.decode(), pattern.flags) if isinstance(written, bytes) else pattern


def _kind(method):
    return method if method in ANCHORED else "finditer"


def pumps(pattern):
    """Each (start, piece, end), where the piece is one that some loop of the pattern takes."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    found = set()
    for start, body in _loops(tree, ""):
        pieces = {_example(body, letter) for letter in LETTERS} - {""}
        for piece, end in product(pieces, ENDS):
            found |= {(start, piece, end), ("", start + piece, end), ("", piece, end)}
            found.add((start, piece + _example(tree, "")[len(start) :][:1], end))
    return sorted(found)


def _parts(kind, value):
    match str(kind):
        case "BRANCH":
            return value[1]
        case "ATOMIC_GROUP":
            return [value]
        case "SUBPATTERN" | "ASSERT" | "ASSERT_NOT":
            return [value[-1]]
    return [value[-1]] if str(kind).endswith("REPEAT") else []


def _loops(tree, start):
    """The body of each unbounded loop, with a text that leads up to it."""
    for kind, value in tree:
        if str(kind).endswith("REPEAT") and value[1] == _parser.MAXREPEAT:
            yield start, value[2]
        for part in _parts(kind, value):
            yield from _loops(part, start)
        start += _example([(kind, value)], "")


def _example(tree, liked):
    """A short text that the tree takes, made of the `liked` letter where there is a choice."""
    text = ""
    for kind, value in tree:
        name, parts = str(kind), _parts(kind, value)
        if name == "LITERAL":
            text += chr(value)
        elif name in ("IN", "ANY", "NOT_LITERAL"):
            one = re._compiler.compile(_parser.SubPattern(_parser.State(), [(kind, value)]))
            text += next(filter(one.match, liked + LETTERS), "")
        elif parts and not name.startswith("ASSERT"):
            examples = [_example(part, liked) for part in parts]
            chosen = next((each for each in examples if liked in each), examples[0])
            text += chosen * (value[0] if name.endswith("REPEAT") else 1)
    return text
