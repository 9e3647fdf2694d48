"""A program that plays by JSON, through Django's test client with its CSRF checks on."""

from django.test import Client

from games.accounts import tokens


class Program:
    def __init__(self, token, client=None):
        self.client = client or Client(enforce_csrf_checks=True)
        self.headers = {"Authorization": f"Bearer {token}"} if token is not None else {}

    @classmethod
    def of(cls, player):
        return cls(tokens.issue(player, "bot"))

    def get(self, path):
        return self.client.get(f"{path}?format=json", headers=self.headers)

    def post(self, path, **form):
        return self.client.post(f"{path}?format=json", form, headers=self.headers)


def refusal_of(response):
    said = response.json()
    assert set(said) == {"code", "message", "field"}
    assert said["message"]
    return response.status_code, said["code"], said["field"]
