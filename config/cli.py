"""The `fairhand` command."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module

WITHOUT_THE_SITE = ("verify", "audit", "systems", "checkpoints")
PIPE_CLOSED = 141  # as a shell reports SIGPIPE, and no verdict's code

USAGE = """\
usage: fairhand COMMAND [options]

These need no database, server or network:
  verify           check one result
  audit            check a whole history
  systems          price a staking system, such as the martingale
  checkpoints      prove the shipped checkpoints of other operators' chains again

These run a site:
  serve            migrate, prepare what is missing, and serve
  chain            commit to, salt and inspect crash chains: new, salt, status
  reconcile        replay every stored round and add up every wallet
  backup           copy the live SQLite database
  restore          put a backup back, or make a restored PostgreSQL database safe
  replace_key      move the site to another signing key
  import_sqlite    move a SQLite site into PostgreSQL
  tidy             clear away old guests who never played
  createsuperuser  make an admin, who can use /admin/

`fairhand COMMAND --help` describes a command. Django's own commands work too: `fairhand help`.
"""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # In an ASCII locale a crash on one character would exit 1, which means "mismatch".
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            _run(*sys.argv[1:] or ["--help"])
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(command: str, *arguments: str) -> None:
    if command in ("verify", "audit"):
        # They leave next to no garbage in cycles, and looking for it takes up to a sixth of the time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if command in ("-h", "--help"):
        print(USAGE, end="")
    elif command in WITHOUT_THE_SITE:
        sys.exit(import_module(f"verifier.cli.{command}").main(list(arguments)))
    else:
        # Imported late, so that the verifier runs without Django or the site's settings.
        from django.core.management import execute_from_command_line
        from django.db import DatabaseError

        os.umask(0o077)  # the database and its backups hold secrets
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        try:
            execute_from_command_line(["fairhand", command, *arguments])
        except DatabaseError as error:
            print("The database cannot be used:", *str(error).split(), file=sys.stderr)
            sys.exit(2)
