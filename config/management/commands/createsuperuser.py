from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from config.startup import refuse_other_key
from games.accounts.command_checks import require_site


class Command(createsuperuser.Command):
    help = "Make an admin, who signs in like any player and can use /admin/."
    requires_migrations_checks = False  # it would make an empty database, and only warn

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        refuse_other_key()  # an admin gets a wallet, and so a receipt
        super().handle(*args, **options)
