"""Reading the `FAIRHAND_*` settings. A bad one stops start-up, and says which it is."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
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


def is_public(hosts: list[str]) -> bool:
    """Whether the site answers to any name but loopback's."""
    loopback = re.compile(r"(.*\.)?localhost\.?|127(\.[0-9]+){3}|\[::1\]", re.IGNORECASE)
    return not all(map(loopback.fullmatch, hosts))


def key_seed(text: str) -> bytes:
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise Refusal("Use 64 hex digits, such as `openssl rand -hex 32` prints.")
    return bytes.fromhex(text)


def data_dir() -> Path:
    default = ROOT / "var" if IN_CHECKOUT else platformdirs.user_data_path("fairhand")
    folder = setting("FAIRHAND_DATA_DIR", Path, default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that holds other things, such as a home, is not ours to close.
        if (folder / "secret_key").exists() or not any(folder.iterdir()):
            folder.chmod(0o700)
    except OSError as error:
        raise BadSetting("FAIRHAND_DATA_DIR", f"cannot use {folder}: {error.strerror}") from None
    return folder


def generated_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)  # or a power cut could lose a key that has signed
        os.close(folder)
    return path.read_text(errors="replace").strip()


def signing_key(folder: Path) -> bytes:
    if seed := setting("FAIRHAND_SIGNING_KEY", key_seed, None):
        return seed
    path = folder / "signing_key"
    try:
        return key_seed(generated_key(path))
    except Refusal as refusal:
        raise BadSetting(str(path), refusal.message) from None
    except OSError as error:
        raise BadSetting(str(path), f"cannot use it: {error.strerror}") from None


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if url.startswith(("postgres://", "postgresql://")):
        return _postgres(url)
    if url and not url.startswith("sqlite:///"):
        raise BadSetting(
            "DATABASE_URL", "Use postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH."
        )
    return {
        "ENGINE": "config.sqlite",
        "NAME": Path(url.removeprefix("sqlite:///")).resolve() if url else folder / "db.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once when another holds the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,  # for opening; the backend does all later waiting
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    from config.postgres.connection import Connection  # a SQLite site need not load psycopg

    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise BadSetting(
            "DATABASE_URL", "It cannot be read. Percent-encode the password."
        ) from None
    # For play's threads, and each table's reader and desk. Any other borrows one that is idle.
    pool = {"min_size": 1, "max_size": 12, "reconnect_timeout": 3, "connection_class": Connection}
    options = {"pool": pool, "connect_timeout": 3} | config.get("OPTIONS", {})
    return config | {"ENGINE": "config.postgres", "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
