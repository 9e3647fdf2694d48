"""Every catalogue is whole and current. `make messages` lists what is new, and drops what has gone."""

import ast
import gettext
import re

import polib
import pytest

from config.languages import compiling, extracting
from config.languages.compiling import CATALOGUES
from tests.support.site import ROOT

PLACES = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sd%]|</?\w[^>]*>|`")


def faults(entry):
    pairs = [(entry.msgid, entry.msgstr)]
    if entry.msgid_plural:
        pairs = [
            (entry.msgid_plural if n else entry.msgid, t) for n, t in entry.msgstr_plural.items()
        ]
    for english, translated in pairs:
        if not translated or entry.fuzzy:
            yield f"missing: {english}"
        elif set(PLACES.findall(english)) != set(PLACES.findall(translated)):
            yield f"placeholders: {english}"


def test_dutch_is_there_and_says_who_translated_it():
    assert "Model-translated" in polib.pofile(str(CATALOGUES["nl"])).header


@pytest.mark.parametrize("file", CATALOGUES.values(), ids=list(CATALOGUES))
def test_no_translation_is_missing_stale_or_has_other_placeholders(file):
    def texts(catalogue):
        return {(e.msgctxt, e.msgid, e.msgid_plural, e.comment, e.obsolete) for e in catalogue}

    kept = polib.pofile(str(file))
    assert texts(kept) == texts(extracting.updated(file))
    assert [fault for entry in kept for fault in faults(entry)] == []
    assert len({(entry.msgctxt, entry.msgid) for entry in kept}) == len(kept)
    terms = [entry.msgstr for entry in kept if entry.msgctxt == "term"]
    assert len(set(terms)) == len(terms)  # or a typed one could not be read back


@pytest.mark.parametrize(
    ("translated", "kind"),
    [("", "missing"), ("Ronde {nummer:,}", "placeholders"), ("Ronde {n}", "placeholders")],
)
def test_the_check_finds_planted_faults(translated, kind):
    entry = polib.POEntry(msgid="Round {n:,}", msgstr=translated)
    assert list(faults(entry)) == [f"{kind}: Round {{n:,}}"]


def test_no_text_hides_from_the_catalogue_in_a_variable():
    place = {"phrase": 0, "Message": 1, "Refusal.of": 1, "Stale.of": 1, "Undecided.of": 1}
    hidden = {
        file.name
        for package in ("config", "games", "verifier")
        for file in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text()))
        if isinstance(call, ast.Call)
        and (at := place.get(ast.unparse(call.func))) is not None
        and not isinstance(call.args[at], ast.Constant)
    }
    assert hidden == {"messages.py", "refusal.py"}  # which pass on their callers' texts


def test_a_changed_catalogue_is_compiled_again_without_gettext_tools(tmp_path, monkeypatch):
    file = tmp_path / "django.po"
    monkeypatch.setattr(compiling, "CATALOGUES", {"de": file})
    monkeypatch.setenv("PATH", "")
    for word in ("Einsatz", "Wette</script>", "Einsatz"):
        file.write_text(f'#. {compiling.IN_SCRIPTS}\nmsgid "Stake"\nmsgstr "{word}"\n')
        folder = compiling.compiled(tmp_path / "locale")
        with (folder / "de/LC_MESSAGES/django.mo").open("rb") as compiled:
            assert gettext.GNUTranslations(compiled).gettext("Stake") == word
        assert word.replace("<", "\\u003c") in (folder / "static/words/de.js").read_text()
