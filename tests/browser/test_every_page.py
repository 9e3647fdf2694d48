import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import get_resolver, resolve

from tests.browser import tour
from tests.support.site import PATIENT, Site

NOT_PAGES = {"guest", "export-jsonl", "export-csv", "key", "keys", "receipts", "language"}
NOT_PAGES |= {"odds-autoplay"}
SIDEWAYS = "document.documentElement.scrollWidth - innerWidth"
CUT_OFF = "[...document.querySelectorAll('.figures')].some(f => f.scrollWidth > f.clientWidth)"
NARROWEST = {"width": 320, "height": 568}
AXE = Axe()
NO_VALUE = {"en": "no value", "nl": "geen waarde"}
# Words, labels and scripts' sentences, without the code and the values that a page quotes.
PROSE = """() => {
  const page = document.documentElement.cloneNode(true);
  for (const node of page.querySelectorAll('code, pre, script, style, textarea')) node.remove();
  const held = [...page.querySelectorAll('*')].flatMap((node) => [...node.attributes]);
  const spoken = held.filter(({name, value}) => /^(aria-label|placeholder|title|data-(?!facts))/.test(name) && value.includes(' '));
  for (const node of page.querySelectorAll('body *')) node.append(' ');
  return [page.textContent, ...spoken.map(({value}) => value)].join(' ');
}"""
ENGLISH = re.compile(
    r"(?<![\w/{-])(the|and|with|your|you|this|that|not|from|for|are|round|rounds|to|at)(?![\w/=-])",
    re.I,
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, **PATIENT) as running:
        yield running


def serious(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    options |= {"resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    return [
        f"{each['id']} at {each['nodes'][0]['target']}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def faults(page):
    page.emulate_media(color_scheme="light")
    found = serious(page, rules={"region": {"enabled": False}})  # slow, and never serious
    page.emulate_media(color_scheme="dark")
    found += [f"{each} in the dark" for each in serious(page, runOnly=["color-contrast"])]
    footer = page.inner_text("footer")
    for size, how in (("150%", " in large text"), ("", "")):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        found += [f"it scrolls sideways{how}"] * (page.evaluate(SIDEWAYS) > 0)
        found += [f"a table is cut off{how}"] * page.evaluate(CUT_OFF)
    language = page.get_attribute("html", "lang")
    found += ["no word of the chips"] * (NO_VALUE[language] not in footer)
    if language != "en":
        prose = " ".join(page.evaluate(PROSE).split())
        found += [
            f"English: {prose[max(m.start() - 20, 0) : m.end() + 20]}"
            for m in ENGLISH.finditer(prose)
        ][:5]
    return found + ["no help"] * (not page.locator("footer a[href*=gamblingtherapy]").count())


@pytest.mark.slow
@pytest.mark.parametrize("language", NO_VALUE)
def test_every_page_is_accessible_fits_a_phone_and_is_in_its_language(window, site, language):
    found, visited = {}, set()
    for leg in tour.LEGS:
        page = window(
            expect_refusals=leg is tour.failing,
            reduced_motion="reduce",
            viewport=NARROWEST,
            locale=language,
        )
        for stop in leg(page, site):
            found[stop] = faults(page)
            assert page.get_attribute("html", "lang") == language
            if leg is not tour.failing:
                visited.add(resolve(urlsplit(page.url).path).url_name)
        page.close()
    assert {stop: each for stop, each in found.items() if each} == {}
    named = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert named - visited == NOT_PAGES


def test_the_lobby_and_a_game_are_accessible_and_fit_a_phone(window):
    page = window(reduced_motion="reduce", viewport=NARROWEST)
    assert [faults(page) for _ in tour.visit(page, "/", "/hilo/")] == [[], []]


def test_the_check_finds_planted_faults(window):
    page = window(locale="nl")
    page.goto("/")
    page.evaluate(
        """() => {
          const wide = document.createElement('button');
          wide.style.width = '500px';
          document.querySelector('main').append(wide);
          document.querySelector('footer').replaceChildren('the end');
        }"""
    )
    unnamed, *others = faults(page)
    assert unnamed.startswith("button-name")
    assert others.pop(-2).startswith("English:")
    assert others == [
        "it scrolls sideways in large text",
        "it scrolls sideways",
        "no word of the chips",
        "no help",
    ]
