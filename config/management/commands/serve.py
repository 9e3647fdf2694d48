import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from config.server.gunicorn import Server
from config.startup import claim, prepare


class Command(BaseCommand):
    help = "Migrate, prepare what is missing, and run gunicorn in the foreground."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=2)

    def handle(self, *, host: str, port: int, workers: int, **_: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        address = _free_address(host, port)
        on_sqlite = connection.vendor == "sqlite"
        with claim(connection.settings_dict["NAME"], alone=False) if on_sqlite else nullcontext():
            try:
                prepare()
            except DatabaseError as error:
                why = str(error).partition("\n")[0]
                raise CommandError(f"The database cannot be used: {why}") from None
            self.stdout.write(f"Fairhand is at http://{address}/ (Ctrl-C stops it)")
            self.stdout.flush()
            Server(address, workers).run()


def _free_address(host: str, port: int) -> str:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. "
            "Choose another with --port, or with `make run PORT=8001`."
        ) from None
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
