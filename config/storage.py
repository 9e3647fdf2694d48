"""Static files: collected into the data folder, hashed and compressed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Parts of django-htmx and the admin that no page uses, and that would only slow the start.
UNUSED = ["ext", "*-4*.js", "select2", "gis"]
IMPORT = (
    r'(?m)^(?P<matched>import (?P<names>[^"]*+)"(?P<url>\.[^"]++)";)',
    'import %(names)s"%(url)s";',
)


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files once `serve` has collected them, and plain ones until then."""

    # Imports get hashed names too, or after an upgrade a browser would mix old modules with new.
    # Django's own patterns for them also match the word "export" in a comment.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", [IMPORT]))
    max_post_process_passes = 20  # one for each level of imports

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Does nothing when the files are as they were at the last start."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, source in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(source.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, "collected")
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # Cleared, since Django goes by times and would keep a newer file after a downgrade.
        call_command("collectstatic", "--clear", "--no-input", ignore=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
