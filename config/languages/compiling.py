"""Compiles the catalogues into the data folder, so that a site needs no gettext tools."""

import gettext
import hashlib
import json
import os
import re
from pathlib import Path

import polib

from config.environment import ASSETS

CATALOGUES = {
    file.parts[-3]: file for file in sorted(ASSETS.glob("locale/*/LC_MESSAGES/django.po"))
}
IN_SCRIPTS = "Also sent to the browser's scripts."  # an entry's comment


def compiled(folder: Path) -> Path:
    """Django's `.mo` files, and under `static/` the part of each that scripts use."""
    (folder / "static").mkdir(parents=True, exist_ok=True)
    compiler = Path(__file__).read_bytes()  # a new release may compile the same catalogue otherwise
    for locale, file in CATALOGUES.items():
        stamp = folder / locale / hashlib.sha256(compiler + file.read_bytes()).hexdigest()
        if stamp.exists():
            continue
        catalogue = polib.pofile(str(file))
        for older in stamp.parent.glob("?" * len(stamp.name)):
            older.unlink(missing_ok=True)
        _write(stamp.parent / "LC_MESSAGES/django.mo", catalogue.to_binary())
        _write(folder / f"static/words/{locale}.js", _script(catalogue).encode())
        stamp.touch()
    return folder


def _script(catalogue: polib.POFile) -> str:
    words = {
        entry.msgid_with_context: entry.msgstr or list(entry.msgstr_plural.values())
        for entry in catalogue.translated_entries()
        if entry.comment == IN_SCRIPTS
    }
    # The stand-alone verifier holds this inside a script element.
    text = json.dumps(words, ensure_ascii=False, indent=0).replace("<", "\\u003c")
    _, rule = plural_forms(catalogue)
    return (
        f"globalThis.fairhandWords = {text};\nglobalThis.fairhandPlural = (n) => Number({rule});\n"
    )


def plural_forms(catalogue: polib.POFile) -> tuple[int, str]:
    """How many there are, and the C expression in `n` that chooses one. It is JavaScript too."""
    header = catalogue.metadata.get("Plural-Forms", "nplurals=2; plural=n != 1;")
    if not (found := re.match(r"nplurals *= *([0-9]+) *; *plural *=([^;]+)", header)):
        raise ValueError(f"{catalogue.fpath} has no nplurals and plural in its Plural-Forms.")
    gettext.c2py(found[2])  # refuses anything but arithmetic
    return int(found[1]), found[2]


def _write(file: Path, data: bytes) -> None:
    """Whole or not at all: servers that share the folder may start together."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(file)
