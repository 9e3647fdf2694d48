import json
import sys

import pytest

from tests.support.known import known
from tests.support.site import clean_environment, fairhand
from verifier.cli import verify


def flags(inputs):
    return [
        part for name, value in inputs.items() for part in (f"--{name.replace('_', '-')}", value)
    ]


@pytest.mark.parametrize(
    ("change", "verdict", "code"),
    [
        ({}, "verified", 0),
        ({"commitment": ""}, "computed", 0),
        ({"client_seed": "-dash"}, "mismatch", 1),
        ({"nonce": "x"}, "invalid", 2),
        ({"colour": "red"}, "invalid", 2),
        ({"server_seed": ""}, "incomplete", 3),
    ],
)
def test_the_exit_code_follows_the_verdict(capsys, change, verdict, code):
    assert verify.main(["fairhand", "rps", *flags(known(11).inputs(**change)), "--json"]) == code
    assert json.loads(capsys.readouterr().out)["verdict"] == verdict


def test_a_seed_cannot_steer_the_terminal(capsys):
    verify.main(["fairhand", "rps", *flags(known(11).inputs(client_seed="\x1b[2J"))])
    assert "\x1b" not in capsys.readouterr().out


def test_an_ascii_locale_does_not_turn_a_pass_into_a_mismatch():
    ascii_only = clean_environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    done = fairhand("verify", "fairhand", "hilo", *flags(known(20).inputs()), env=ascii_only)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\\xd7" in done.stdout  # the multiplication sign


def test_it_needs_no_django_and_writes_nothing(tmp_path):
    without_django = "import sys; sys.modules['django'] = None; from config.cli import main; main()"
    done = fairhand(
        *("verify", "fairhand", "hilo", *flags(known(20).inputs())),
        command=(sys.executable, "-c", without_django),
        env=clean_environment(FAIRHAND_DATA_DIR=str(tmp_path / "data")),
    )
    assert done.stdout.splitlines()[-1].startswith("verified:")
    assert not list(tmp_path.iterdir())
