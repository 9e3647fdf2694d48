"""What an audit has to say about single lines: all are counted, and the first are kept."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from games.fair.messages import Message, code_of, joined, phrase
from verifier.audit.quoting_files import about_a_file, as_written
from verifier.engine.evidence import Evidence, Level, Origin

LEVELS: tuple[Level, ...] = ("failure", "gap", "note")
MOST_FINDINGS = 100
MOST_DISPUTED = 50
MOST_OF_A_KIND = 25
_NO_PLACE = Origin()


@dataclass(frozen=True)
class Finding:
    level: Level
    code: str
    file: int
    line: int
    message: str
    link: str | None
    file_name: str = ""
    game: str = ""
    bet_id: str = ""
    bet: str = ""  # as its player would know it: the date, game, stake and the casino's number

    @property
    def about(self) -> str:
        bet = self.bet_id and phrase("bet {id!s}", id=self.bet_id[:100])
        return joined(as_written(self.game[:100]), bet, by=", ")


@dataclass
class Kind:
    """The findings of one level and code."""

    level: Level
    code: str
    count: int = 0
    first: list[Finding] = field(default_factory=list)


@dataclass
class Findings:
    on_finding: Callable[[Finding], object] | None = None
    names: list[str] = field(default_factory=list)  # of the files, a zip's in its place
    totals: Counter[Level] = field(default_factory=Counter)
    kept: list[Finding] = field(default_factory=list)
    disputed: list[tuple[Finding, Evidence | None]] = field(default_factory=list)  # first failures
    kinds: dict[tuple[Level, str], Kind] = field(default_factory=dict)

    @property
    def by_kind(self) -> list[Kind]:
        return sorted(self.kinds.values(), key=lambda kind: LEVELS.index(kind.level))

    def add(
        self,
        level: Level,
        why: str,
        at: Origin = _NO_PLACE,
        code: str = "",
        round_: Evidence | None = None,
        bet: Callable[[], str] = str,
    ) -> None:
        """The code is the message's own, unless given. What is in no file stands under the last."""
        self.totals[level] += 1
        is_kept, file = self.totals[level] <= MOST_FINDINGS, at.file or len(self.names)
        code = code or code_of(why)
        kind = self.kinds.setdefault((level, code), Kind(level, code))
        kind.count += 1
        is_shown = kind.count <= MOST_OF_A_KIND
        if not (is_kept or is_shown or self.on_finding):
            return
        link = round_.address if round_ else None
        name = self.names[file - 1] if 0 < file <= len(self.names) else ""
        why, named = (about_a_file(why), bet()) if is_kept or is_shown else (why, "")
        finding = Finding(level, code, file, at.line, why, link, name, at.game, at.bet_id, named)
        if is_shown:
            kind.first.append(finding)
        if is_kept:
            self.kept.append(finding)
        if self.on_finding:
            self.on_finding(finding)
        if level == "failure" and len(self.disputed) < MOST_DISPUTED:
            self.disputed.append((finding, round_))

    def add_stop(self, why: Message) -> None:
        """Placed before every other gap, so that a long list of them cannot hide it."""
        self.totals["gap"] += 1
        self.kept.append(stop := Finding("gap", why.code, 1, 0, why, None))
        kind = Kind("gap", why.code, 1, [stop])
        self.kinds = {(kind.level, kind.code): kind, **self.kinds}
        if self.on_finding:
            self.on_finding(stop)
