"""The report's HTML: its style, and text that is worded, escaped and cleared of what is withheld."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from typing import Self

from games.fair.refusal import printable

HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --held: #17663a; --failed: #b3261e; --doubtful: #8a5a00; --soft: #555; }
@media screen and (prefers-color-scheme: dark) {
  :root { --held: #7fd6a2; --failed: #ff9c94; --doubtful: #f0c060; --soft: #bbb; }
}
body { max-width: 50rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, h4, dt { line-height: 1.25; break-after: avoid; }
h1 { font-size: clamp(1.4rem, 6vw, 2rem); }
h2 { margin-top: 2rem; padding-bottom: 0.3rem; border-bottom: 2px solid; }
h4 { margin-bottom: 0.3rem; }
p { margin: 0.5rem 0; }
dt, small { font-size: 0.85rem; color: var(--soft); }
dd { margin: 0 0 0.4rem; }
section dd, pre, code { font: 0.8rem/1.4 ui-monospace, monospace; white-space: pre-wrap; }
pre { margin: 0 0 0.4rem; padding: 0.6rem; border: 1px solid #8886; border-radius: 6px; }
section + section, #checks > li + li { border-top: 1px solid #8886; }
li, dl > div, section pre { break-inside: avoid; }
#summary { font-size: 1.2rem; }
#facts { display: flex; flex-wrap: wrap; gap: 0 2.5rem; }
#checks { padding-left: 2.4rem; }
#checks > li { padding: 0.4rem 0; }
#checks small { display: block; }
#checks > li::marker { font-weight: bold; }
#checks h3 { margin: 0; font-size: 1rem; }
#checks p { margin: 0.15rem 0; }
#checks header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem; }
#checks strong { color: var(--soft); }
#checks .held strong { color: var(--held); }
#checks .failed strong { color: var(--failed); }
#checks .doubtful strong { color: var(--doubtful); }
#inputs { padding: 0; list-style: none; font-size: 0.85rem; }
#inputs code { display: block; }
@page { margin: 18mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; } }
@media print { html { font-size: 9pt; } body { max-width: none; padding: 0; } }
</style>"""


@dataclass(frozen=True)
class Markup:
    worded: Callable[[str], str]  # puts a message into the report's language
    withheld: Mapping[str, str] = field(default_factory=dict)  # text -> what stands in its place

    def without(self, more: Mapping[str, str]) -> Self:
        return replace(self, withheld={**self.withheld, **more})

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        texts = "|".join(map(re.escape, sorted(self.withheld, key=len, reverse=True)))
        return re.compile(rf"(?<![0-9A-Za-z])(?:{texts})(?![0-9A-Za-z])")

    def text(self, text: str) -> str:
        text = self.worded(text)
        if self.withheld:
            text = self._pattern.sub(lambda found: self.withheld[found[0]], text)
        return escape(printable(text))

    def tag(self, name: str, text: str, id_: str = "") -> str:
        start = f'{name} id="{id_}"' if id_ else name
        return f"<{start}>{self.text(text)}</{name}>" if text else ""

    def lines(self, lines: Iterable[str], id_: str = "") -> str:
        start = f'<pre id="{id_}">' if id_ else "<pre>"
        return start + "\n".join(map(self.text, lines)) + "</pre>"

    def rows(self, rows: Iterable[tuple[str, str]]) -> str:
        return "".join(f"<div>{self.tag('dt', n)}{self.tag('dd', text)}</div>" for n, text in rows)
