from typing import Any

from django.core.management import BaseCommand

from games.accounts.commands import require_site
from games.maintenance.leaving import tidy


class Command(BaseCommand):
    help = "Clear away old guests who never played, and lapsed sessions. A server does it hourly."

    def handle(self, **_: Any) -> None:
        require_site()
        self.stdout.write(f"Cleared away {tidy():,} guests who never played.")
