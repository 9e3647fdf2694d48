"""Counts the steps that a backtracking engine takes, which a clock could only estimate."""

from functools import cache
from re import _compiler, _parser


class TooManySteps(Exception):
    pass


@cache
def _parsed(pattern):
    return _prepared(_parser.parse(pattern.pattern, pattern.flags), pattern.flags)


def _prepared(tree, flags):
    """As (name, value) pairs, in which the real engine decides each letter and anchor."""
    nodes = []
    for kind, value in tree:
        match name := str(kind):
            case "SUBPATTERN":
                nodes.append(("BRANCH", [_prepared(value[3], flags | value[1])]))
            case "BRANCH":
                nodes.append((name, [_prepared(each, flags) for each in value[1]]))
            case "ATOMIC_GROUP":
                nodes.append((name, _prepared(value, flags)))
            case "POSSESSIVE_REPEAT":
                loop = "MAX_REPEAT", (*value[:2], _prepared(value[2], flags))
                nodes.append(("ATOMIC_GROUP", [loop]))
            case "MAX_REPEAT" | "MIN_REPEAT":
                nodes.append((name, (*value[:2], _prepared(value[2], flags))))
            case "ASSERT" | "ASSERT_NOT":
                back = value[1].getwidth()[0] if value[0] < 0 else 0
                nodes.append((name, (back, _prepared(value[1], flags))))
            case "GROUPREF":  # ours repeat a quote or a separator
                nodes.append(("ONE", _one(_parser.parse("[\"'`*,.]"), flags)))
            case _:
                nodes.append(("ONE", _one([(kind, value)], flags)))
    return nodes


def _one(nodes, flags):
    state = _parser.State()
    state.flags = flags
    return _compiler.compile(_parser.SubPattern(state, list(nodes)), flags).match


class _Run:
    def __init__(self, text, most):
        self.text, self.most, self.steps = text, most, 0

    def ends(self, nodes, at):
        """Each place where the nodes can end, in the order that the engine tries them."""
        if not nodes:
            yield at
            return
        for end in self.node(*nodes[0], at):
            yield from self.ends(nodes[1:], end)

    def step(self):
        self.steps += 1
        if self.steps > self.most:
            raise TooManySteps

    def node(self, name, value, at):
        self.step()
        if name == "ONE":
            if found := value(self.text, at):
                yield found.end()
        elif name == "BRANCH":
            for each in value:
                yield from self.ends(each, at)
        elif name == "ATOMIC_GROUP":
            if (end := next(self.ends(value, at), None)) is not None:
                yield end
        elif name.startswith("ASSERT"):
            back, nodes = value
            holds = at >= back and next(self.ends(nodes, at - back), None) is not None
            if holds == (name == "ASSERT"):
                yield at
        else:
            yield from self.loop(*value, at, is_lazy=name == "MIN_REPEAT")

    def loop(self, least, most, body, at, is_lazy):
        if is_lazy and not least:
            yield at
        turns = [(at, self.ends(body, at))]
        while turns:
            self.step()
            start, ways = turns[-1]
            end = next(ways, None) if len(turns) <= most else None
            if end is None:
                turns.pop()
                if not is_lazy and len(turns) >= least:
                    yield start
            elif end > start or len(turns) <= least:
                turns.append((end, self.ends(body, end)))
                if is_lazy and len(turns) > least:
                    yield end


def steps(pattern, method, text, most):
    """For `match`, `fullmatch` or `finditer`. Past `most` it gives up, and says that many."""
    run, nodes, at = _Run(text, most), _parsed(pattern), 0
    try:
        while at <= len(text):
            ends = (e for e in run.ends(nodes, at) if method != "fullmatch" or e == len(text))
            at = max(at + 1, next(ends, 0))
            if method != "finditer":
                break
    except TooManySteps:
        return most
    return run.steps
