"""Headers that Django's parsers cannot take, on real gunicorn."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.crowd import MASKED, TOKEN
from tests.support.site import PATIENT, Site

FORM, UPLOAD = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
PATHS = ("/dice/", "/crash/chain/", "/verify/audit/", "/language/")  # a thread, a desk and a child
ENCODED = (
    "charset*=nonsense'en'%41",
    "CHARSET*=utf-8''%00",
    "x*=idna''%ff",
    "\xa0x*=\xe9''a",
    "x*=a; x*0=b",
    f"x*{'9' * 5_000}=a",
)
CHARSETS = ("charset=hex", 'Charset = "idna"', "charset=undefined", "charset=unicode_escape")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, **PATIENT) as running:
        yield running


def post(site, path, *headers, body=f"csrfmiddlewaretoken={MASKED}&action=start"):
    usual = {"Cookie": f"csrftoken={TOKEN}", "Content-Type": FORM, "Content-Length": len(body)}
    with closing(HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.putrequest("POST", path)
        for header in (*headers, *(each for each in usual.items() if each[0] not in dict(headers))):
            connection.putheader(*header)
        connection.endheaders(body.encode())
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def test_a_header_that_cannot_be_read_is_named_in_a_400(site):
    kinds = ("text/plain", FORM, UPLOAD)
    cases = [
        *([("Content-Type", f"{kind}; {odd}")] for kind in kinds for odd in ENCODED + CHARSETS),
        *([("Accept", f"text/html; {odd}")] for odd in ENCODED),
        [("Content-Type", f"text/plain; {ENCODED[0]}"), ("Content-Type", FORM)],
        [("Content-Length", "0" * 5_000 + "1")],
    ]
    for headers in cases:
        for path in PATHS:
            status, text = post(site, f"{path}?a=%ff", *headers, body="a")
            assert (status, f"The {headers[0][0]} header" in text) == (400, True), (path, headers)


def test_a_program_is_told_in_json(site):
    status, text = post(site, "/dice/?format=json", ("Content-Type", f"{FORM}; {ENCODED[0]}"))
    assert (status, '"code":"bad_request"' in text) == (400, True)


def test_a_length_that_is_no_number_is_a_400(site):
    for length in ("x", "-1", "1, 1", "9" * 30):
        assert post(site, "/crash/chain/", ("Content-Length", length), body="")[0] == 400


def test_a_part_with_a_header_that_cannot_be_read_is_a_400(site):
    part = '--b\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
    for odd in ("; filename*=nonsense'en'%41", "; filename*=a; filename*0=b"):
        body = part("csrfmiddlewaretoken", "", MASKED) + part("files", odd, "a") + "--b--\r\n"
        for path in PATHS[:3]:
            assert post(site, path, ("Content-Type", UPLOAD), body=body)[0] == 400


def test_the_headers_that_clients_do_send_are_taken(site):
    for header in (
        ("Content-Type", f"{FORM}; charset=UTF-8"),
        ("Content-Type", f'{FORM};charset= "utf-8"'),
        ("Content-Type", "text/plain; charset=ISO-8859-1"),
        ("Accept", "text/html,application/signed-exchange;v=b3;q=0.7,image/*;q=0.8, */*"),
    ):
        assert post(site, "/language/", header)[0] in (204, 302)
