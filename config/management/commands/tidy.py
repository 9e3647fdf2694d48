from typing import Any

from django.core.management import BaseCommand

from games.accounts.command_checks import require_site
from games.maintenance.player_removal import tidy


class Command(BaseCommand):
    help = "Clear away old guests who never played, and lapsed sessions. A server does it hourly."
    requires_system_checks = ()  # they import every page

    def handle(self, **_: Any) -> None:
        require_site()
        self.stdout.write(f"Cleared away {tidy():,} guests who never played.")
