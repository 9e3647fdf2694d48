"""Compiles the catalogues into the data folder, so that a site needs no gettext tools."""

import hashlib
import json
import os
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
    for locale, file in CATALOGUES.items():
        stamp = folder / locale / hashlib.sha256(file.read_bytes()).hexdigest()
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
    return f"globalThis.fairhandWords = {text};\n"


def _write(file: Path, data: bytes) -> None:
    """Whole or not at all: servers that share the folder may start together."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(file)
