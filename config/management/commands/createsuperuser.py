from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.accounts.commands import require_site


class Command(createsuperuser.Command):
    help = "Make an admin, who signs in like any player and can use /admin/."
    requires_migrations_checks = False  # it would make an empty database, and only warn

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        super().handle(*args, **options)
