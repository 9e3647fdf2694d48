"""Scripts choose among a text's forms as its catalogue's `Plural-Forms` says."""

import polib
import pytest

from config.languages import compiling, extracting

POLISH = (
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    ["runda", "rundy", "rund"],
    {0: "rund", 1: "runda", 2: "rundy", 5: "rund", 12: "rund", 22: "rundy", 101: "rund"},
)
FRENCH = ("nplurals=2; plural=n > 1;", ["tour", "tours"], {0: "tour", 1: "tour", 2: "tours"})
WORDED = """async (counts) => {
  const { counted, worded } = await import("/static/fair/words.js");
  return counts.map((count) => {
    const english = counted("{count} round", "{count} rounds", { count });
    return [english, worded(english), worded(counted("{count} bet", "{count} bets", { count }))];
  });
}"""


def catalogue_with(rule, forms, folder):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": rule}
    entry = polib.POEntry(
        msgid="{count} round",
        msgid_plural="{count} rounds",
        msgstr_plural={at: f"{{count}} {form}" for at, form in enumerate(forms)},
        comment=compiling.IN_SCRIPTS,
    )
    catalogue.append(entry)
    catalogue.save(str(folder / "django.po"))
    return folder / "django.po"


@pytest.mark.parametrize(("rule", "forms", "due"), [POLISH, FRENCH], ids=["pl", "fr"])
def test_a_count_takes_its_languages_form(window, tmp_path, monkeypatch, rule, forms, due):
    monkeypatch.setattr(compiling, "CATALOGUES", {"xx": catalogue_with(rule, forms, tmp_path)})
    script = compiling.compiled(tmp_path / "locale") / "static/words/xx.js"
    page = window(locale="nl")
    page.route("**/words/nl*.js", lambda route: route.fulfill(path=script))
    page.goto("/")
    assert page.evaluate(WORDED, list(due)) == [
        [f"{n} round{'s' * (n != 1)}", f"{n} {form}", f"{n} bet{'s' * (n != 1)}"]
        for n, form in due.items()
    ]


def test_a_new_text_gets_a_place_for_each_form(tmp_path, monkeypatch):
    monkeypatch.setattr(extracting, "texts", lambda: {extracting.Text("bet", "bets"): ["a.py"]})
    (entry,) = extracting.updated(catalogue_with(*POLISH[:2], tmp_path))
    assert entry.msgstr_plural == {0: "", 1: "", 2: ""}


@pytest.mark.parametrize("rule", ["nplurals=2; plural=alert(n);", "plural=n > 1;"])
def test_a_rule_that_is_not_arithmetic_is_refused(tmp_path, rule):
    with pytest.raises(ValueError, match="plural"):
        compiling.plural_forms(polib.pofile(str(catalogue_with(rule, ["a", "b"], tmp_path))))
