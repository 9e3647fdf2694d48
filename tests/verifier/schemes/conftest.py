import subprocess

import pytest


@pytest.fixture
def check_known(client):
    """Assert that a known answer verifies, that its twins do not, and that its working runs."""

    def check(operator, game, inputs, outcomes, wrong):
        def ask(**changes):
            query = {**inputs, "claimed": outcomes, "format": "json", **changes}
            return client.get(f"/verify/{operator}/{game}/", query).json()

        answer = ask()
        assert (answer["verdict"], answer["outcomes"]) == ("verified", outcomes.split(","))
        assert answer["notes"] == []
        assert ask(claimed=wrong)["verdict"] == "mismatch"
        assert ask(commitment="ab" * 32)["verdict"] == "mismatch"
        assert ask(commitment="")["verdict"] == "computed"
        for step in answer["steps"][:2]:
            printed = subprocess.check_output(["bash", "-c", step["command"]], text=True)
            assert printed.split()[-1] in step["values"].values()

    return check
