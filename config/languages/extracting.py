"""`make messages`: brings each catalogue up to date with the texts in the source."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation.template import templatize

from config.environment import ROOT
from config.languages.compiling import CATALOGUES, IN_SCRIPTS, plural_forms
from games.ui.terms import TERMS


class Text(NamedTuple):
    singular: str
    plural: str = ""
    context: str | None = None


# A function that marks a text -> what its leading arguments are.
_MARKERS = {
    "phrase": ("singular",),
    "Message": ("code", "singular", "plural"),
    "of": ("code", "singular"),  # Refusal.of, and its subclasses'
    "gettext": ("singular",),
    "gettext_lazy": ("singular",),
    "gettext_noop": ("singular",),
    "ngettext_lazy": ("singular", "plural"),
    "ngettext": ("singular", "plural"),
    "pgettext": ("context", "singular"),
    "_": ("singular",),
}
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_IN_TEMPLATE = re.compile(rf"\b(\w*gettext|_)\((u?{_STRING}(?:, u?{_STRING})*)")
_IN_SCRIPT = re.compile(rf"\b(?:phrase|counted|say)\(\s*({_STRING}(?:,\s*{_STRING})?)")


def _marked(function: str, arguments: list[object]) -> Iterator[Text]:
    given = dict(zip(_MARKERS.get(function, ()), arguments, strict=False))
    parts = {name: text for name, text in given.items() if name != "code" and isinstance(text, str)}
    if "singular" in parts:
        yield Text(**parts)


def _in_python(source: str) -> Iterator[Text]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        owner, _, function = ast.unparse(call.func).rpartition(".")
        if function != "of" or owner != "Evidence":
            yield from _marked(function, [getattr(each, "value", None) for each in call.args])


def _in_template(source: str) -> Iterator[Text]:
    for function, arguments in _IN_TEMPLATE.findall(templatize(source)):
        yield from _marked(function, ast.literal_eval(f"[{arguments}]"))


def _in_script(source: str) -> Iterator[Text]:
    return (Text(*json.loads(f"[{arguments}]")) for arguments in _IN_SCRIPT.findall(source))


def texts() -> dict[Text, list[str]]:
    """Each text to translate, with the files that hold it."""
    found = {Text(term, context="term"): ["games/ui/terms.py"] for term in TERMS}
    for pattern, read in (
        ("templates/**/*.html", _in_template),
        *((f"{package}/**/*.py", _in_python) for package in ("config", "games", "verifier")),
        ("static/**/*.js", _in_script),
    ):
        for file in sorted(ROOT.glob(pattern)):
            for text in dict.fromkeys(read(file.read_text(encoding="utf-8"))):
                if re.search(r"[A-Za-z]|\S[.,]\S", re.sub(r"\{.*?\}", " ", text.singular)):
                    found.setdefault(text, []).append(str(file.relative_to(ROOT)))
    return found


def updated(file: Path) -> polib.POFile:
    """The catalogue with an empty entry for each new text, and none for a text that has gone."""
    catalogue = polib.pofile(str(file), wrapwidth=0)
    before = {Text(each.msgid, each.msgid_plural, each.msgctxt): each for each in catalogue}
    forms, _ = plural_forms(catalogue)
    catalogue.clear()
    for text, files in texts().items():
        entry = before.get(text) or polib.POEntry(
            msgid=text.singular,
            msgid_plural=text.plural,
            msgctxt=text.context,
            msgstr_plural=dict.fromkeys(range(forms), "") if text.plural else {},
        )
        in_scripts = text.context == "term" or files[-1].startswith("static/")
        entry.comment = IN_SCRIPTS if in_scripts else ""
        entry.occurrences = [(name, "") for name in files[:2]]
        catalogue.append(entry)
    return catalogue


if __name__ == "__main__":
    for locale, file in CATALOGUES.items():
        (catalogue := updated(file)).save(str(file))
        print(f"{locale}: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate")
