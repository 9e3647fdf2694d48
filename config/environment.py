"""Reading the `FAIRHAND_*` settings. A bad one stops start-up, and says which it is."""

import os
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import environ
import platformdirs

from games.fair.refusal import Refusal

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (ROOT / "manage.py").is_file() and (ROOT / "templates").is_dir()
ASSETS = ROOT if IN_CHECKOUT else ROOT / "fairhand_assets"


class BadSetting(SystemExit):
    """Ends the process with one line and no traceback."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"fairhand: {name}: {why}")


def setting(name: str, parse: Callable[[str], T], default: T) -> T:
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else default
    except Refusal as refusal:
        raise BadSetting(name, refusal.message) from None


def switch(text: str) -> bool:
    if text.lower() in ("1", "on", "true", "yes"):
        return True
    if text.lower() in ("0", "off", "false", "no"):
        return False
    raise Refusal("Use on or off.")


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def data_dir() -> Path:
    default = ROOT / "var" if IN_CHECKOUT else platformdirs.user_data_path("fairhand")
    folder = setting("FAIRHAND_DATA_DIR", Path, default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting("FAIRHAND_DATA_DIR", f"cannot use {folder}: {error.strerror}") from None
    return folder


def generated_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text().strip()
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith("sqlite://"):
            raise BadSetting("DATABASE_URL", "Use sqlite:////path/to/file.")
        config = environ.Env.db_url_config(url)
    return config | {
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once when another holds the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
