import doctest
import hmac
import json
import subprocess
import sys

from tests.support.programs import refusal_of
from tests.support.site import clean_environment
from tests.test_docs import blocks
from verifier import api


def test_the_manuals_client_plays_rotates_and_audits_and_notices_another_seed(site, tmp_path):
    (client,) = [each for each in blocks("python") if "/account/guest/" in each]
    assert len(client.splitlines()) <= 20

    def run(text):
        command = [sys.executable, "-S", "-c", text, site.url]  # -S: the standard library alone
        env = clean_environment(no_proxy="*")
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    done = run(client)
    assert done.stdout.startswith("10 rounds are right"), done.stderr
    assert api.audit(tmp_path / "export.jsonl")["verdict"] == "verified"
    assert "AssertionError: {" in run(client.replace("client_seed=mine", "client_seed=1")).stderr
    assert "fh_" not in site.log


def curl_example(site, address):
    (script,) = [each for each in blocks("sh") if "curl" in each and address in each]
    command = ["sh", "-ec", script.replace("http://localhost:8000", site.url)]
    env = clean_environment(no_proxy="*")
    return json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)


def test_the_manuals_curl_example_places_a_bet_with_a_new_guests_token(site):
    played = curl_example(site, "/limbo/")["round"]
    assert (played["game"], played["stake"]) == ("limbo", "1.00")


def test_the_manuals_address_and_python_example_give_the_same_roll(site):
    digest = hmac.digest(b"0123456789abcdef" * 2, b"mine:1:0", "sha256")
    roll = int.from_bytes(digest[:4]) * 10_001 >> 32
    shown = [f"{roll // 100}.{roll % 100:02}"]
    assert curl_example(site, "/verify/stake/dice/")["outcomes"] == shown
    (session,) = [each for each in blocks("pycon") if "api.verify" in each]
    assert str(shown) in session
    example = doctest.DocTestParser().get_doctest(session, {}, "manual", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 3)


def test_what_the_server_refuses_before_django_is_json_too(site):
    with site.client() as client:
        response = client.post("/dice/?format=json", content=b"x" * (3 << 20))
    assert refusal_of(response) == (413, "bad_request", None)
