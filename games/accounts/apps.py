from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from games.accounts import triggers


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        pre_migrate.connect(triggers.drop, sender=self)
        post_migrate.connect(triggers.create, sender=self)
