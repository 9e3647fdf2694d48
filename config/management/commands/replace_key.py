from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.environment import key_seed
from config.startup import refuse_older_copy, with_servers_stopped
from games.accounts import signing
from games.accounts.command_checks import CannotRun, confirm, require_site
from games.fair.notes import Signer
from games.fair.refusal import Refusal
from games.maintenance import keys


class Command(BaseCommand):
    help = (
        "Make the signing key that is now set the site's own: FAIRHAND_SIGNING_KEY, or else the file "
        "signing_key in the data folder, which is made anew if it is gone. Stop every server first."
    )
    requires_system_checks = ()  # they import every page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--old",
            type=Path,
            metavar="FILE",
            help="holds the old key, which then hands over, so that no witness raises the alarm",
        )
        parser.add_argument(
            "--yes",
            action="store_true",
            help="do not ask, and go on though others are connected to PostgreSQL",
        )

    def handle(self, *, old: Path | None, yes: bool, **_: Any) -> None:
        with with_servers_stopped(despite_connections=yes):
            require_site()
            refuse_older_copy()
            new = str(signing.signer().key)
            if signing.key_in_force() == new:
                raise CannotRun(
                    f"The key that is set is the site's already: {new}. Set the new one first."
                )
            if old and new in signing.listed_keys():
                raise CannotRun("That key was replaced before. Set a new one.")
            if not (old or yes):
                confirm("Without --old, every player's witness will report the new key.")
            keys.take_over(_signer_in_force(old) if old else None)
        self.stdout.write(f"The site now signs with {new}. Give every server the same key.")


def _signer_in_force(file: Path) -> Signer:
    try:
        signer = Signer(signing.NAME, key_seed(file.read_text(errors="replace").strip()))
    except OSError as error:
        raise CannotRun(f"Cannot read {file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CannotRun(f"{file} holds no key. {refusal.message}") from None
    if str(signer.key) != signing.key_in_force():
        raise CannotRun(
            f"{file} does not hold the key that the site signs with. Nothing was changed."
        )
    return signer
