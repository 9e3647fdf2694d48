from django.apps import AppConfig


class RoundsConfig(AppConfig):
    name = "games.rounds"

    def ready(self) -> None:
        from games.accounts.models import account_opened
        from games.rounds import seeds

        account_opened.connect(seeds.sign_first_grant)
